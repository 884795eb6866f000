/** Scores from another's UCI engine. */
import { formatFen } from '../../../machine/chess/fen.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { ToolError } from '../../../platform/errors.ts';
import type { OutputFile } from '../../../platform/outputs.ts';
import { withoutSecrets } from '../../../platform/secrets.ts';
import type { MoveLimits, Player } from '../players/player.ts';
import { UciPlayer } from '../players/uciPlayer.ts';
import { type Example, forWhite } from './example.ts';
import { openLabels } from './labelFile.ts';

export interface Labelling {
  readonly command: string;
  readonly options: readonly string[];
  readonly limits: Pick<MoveLimits, 'depth' | 'nodes'>;
  readonly file: OutputFile;
  /** The most copies of the engine that run at once. */
  readonly processes: number;
}

const BATCH = 256;

/** Each position is a new game, so that its score does not depend on what was asked before, or of which copy. */
async function ask(player: Player, start: Position, limits: MoveLimits): Promise<number | null> {
  const game = { start, moves: [] };
  await player.newGame(game, limits);
  const { score, mate } = await player.think(game, limits);
  if (score === null && mate === null)
    throw new ToolError(`${player.name} gave no score for ${formatFen(start)}.`);
  return score;
}

async function* batchesOf(examples: AsyncIterable<Example>): AsyncGenerator<Example[]> {
  let batch: Example[] = [];
  for await (const example of examples) {
    if (batch.push(example) < BATCH) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

/** A position in which the engine sees a mate is left out: no static score could tell. */
export async function* withEngineScores(
  examples: AsyncIterable<Example>,
  { command, options, limits, file, processes }: Labelling,
): AsyncGenerator<Example> {
  const players = [await UciPlayer.open({ command, options })];
  try {
    const { depth = null, nodes = null } = limits;
    const labels = openLabels(file, {
      engine: players[0].name,
      options: options.map(withoutSecrets),
      depth,
      nodes,
    });
    for await (const batch of batchesOf(examples)) {
      const fens = batch.map(({ position }) => formatFen(position));
      const waiting = [...fens.keys()].filter((index) => labels.get(fens[index]) === undefined);
      while (players.length < Math.min(processes, waiting.length))
        players.push(await UciPlayer.open({ command, options }));
      const work = async (player: Player): Promise<void> => {
        for (let index; (index = waiting.shift()) !== undefined;)
          labels.add(fens[index], await ask(player, batch[index].position, limits));
      };
      await Promise.all(players.map(work));
      for (const [index, example] of batch.entries()) {
        const score = labels.get(fens[index]);
        if (typeof score === 'number') yield { ...example, score: forWhite(example.position, score) };
      }
    }
  } finally {
    await Promise.all(players.map((player) => player.close()));
  }
}
