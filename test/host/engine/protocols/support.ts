import { EventEmitter, once } from 'node:events';
import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import type { Decision, Engine, Limits, Thinking, Variation } from '../../../../src/host/engine/engine.ts';
import { optionsFor, OptionValues } from '../../../../src/host/engine/options.ts';
import { converse, type ConversationSetup } from '../../../../src/host/engine/protocols/conversation.ts';
import type { GameLine } from '../../../../src/machine/chess/game.ts';

/** The GUI's end of a conversation in this process. */
export function talkTo(engine: Engine, setup: Partial<ConversationSetup> = {}) {
  const input = new PassThrough();
  const events = new EventEmitter();
  const warnings: string[] = [];
  let unread = '';
  const ended = converse(engine, {
    input,
    isInteractive: false,
    options: [],
    perft: () => {
      throw new Error('Only the command has a perft.');
    },
    write(text) {
      unread += text;
      events.emit('text');
    },
    warn: (message) => warnings.push(message),
    ...setup,
  });
  const settled = ended.catch(() => undefined);
  onTestFinished(async () => {
    input.end('quit\n');
    await settled;
  });
  const send = (...lines: string[]) => void input.write(lines.map((line) => `${line}\n`).join(''));
  return {
    ended,
    warnings,
    send,
    /** What is written before the engine next waits for something. For a scripted engine. */
    async say(...lines: string[]) {
      send(...lines);
      await setImmediate();
      const written = unread.split('\n');
      unread = written.pop()!;
      return written;
    },
    /** The lines up to the first that matches. */
    async until(pattern: RegExp, ...lines: string[]) {
      send(...lines);
      for (;;) {
        const written = unread.split('\n');
        const end = written.findIndex((line) => pattern.test(line)) + 1;
        if (end > 0) {
          unread = written.slice(end).join('\n');
          return written.slice(0, end);
        }
        await once(events, 'text');
      }
    },
    endInput: () => void input.push(null),
  };
}

const TOTALS = { nodes: 3000, cycles: null, elapsedMs: 1500 };

/** A search that ends when the test says so, or on `stop` with the move a2a3. */
class ScriptedSearch implements Thinking {
  isStopped = false;
  isHit = false;
  isOver = false;
  private resolve!: (decision: Decision) => void;
  fail!: (error: Error) => void;
  readonly decision = new Promise<Decision>((resolve, reject) => {
    [this.resolve, this.fail] = [resolve, reject];
  }).finally(() => (this.isOver = true));

  constructor(
    readonly game: GameLine,
    readonly limits: Limits,
    private readonly onVariation?: (variation: Variation) => void,
  ) {}

  report(variation: Partial<Variation>) {
    this.onVariation?.({
      ...TOTALS,
      rank: 1,
      depth: 4,
      score: 25,
      bound: 'exact',
      moves: ['e2e4'],
      tableFill: 7,
      ...variation,
    });
  }

  decide(line: string, score = 25) {
    const moves = line.split(' ');
    this.resolve({
      ...TOTALS,
      bestMove: moves[0],
      ponderMove: moves[1] ?? null,
      score,
      depth: 4,
      moves,
      fromBook: false,
    });
  }

  stop() {
    this.isStopped = true;
    this.decide('a2a3');
  }

  ponderHit() {
    this.isHit = true;
  }
}

export class ScriptedEngine implements Engine {
  readonly name = 'Scripted "1"';
  readonly options = [
    ...optionsFor({ design: 'brutus', device: 'model', threads: 1 }),
    { name: 'Style', description: '', type: 'combo', default: 'calm', choices: ['wild', 'calm'] } as const,
  ];
  readonly values = new OptionValues(this.options);
  readonly searches: ScriptedSearch[] = [];
  games = 0;
  prepare = () => Promise.resolve();
  close = () => Promise.resolve();

  get search() {
    return this.searches.at(-1)!;
  }

  /** Keeps `prepare` waiting, as a simulator's build does, until the result is called. */
  buildSlowly() {
    let finish!: () => void;
    const built = new Promise<void>((resolve) => (finish = resolve));
    this.prepare = () => built;
    return finish;
  }

  setOption(name: string, value: string) {
    this.values.set(name, value);
  }

  newGame() {
    this.games++;
  }

  think(game: GameLine, limits: Limits, onVariation?: (variation: Variation) => void) {
    if (this.searches.some(({ isOver }) => !isOver)) throw new Error('The engine is still thinking.');
    this.searches.push(new ScriptedSearch(game, limits, onVariation));
    return this.search;
  }
}

export function scripted(setup?: Partial<ConversationSetup>) {
  const engine = new ScriptedEngine();
  return { engine, gui: talkTo(engine, setup) };
}
