/** A match's openings, in a seeded order that does not depend on how many are used. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { parseEpd } from '../../../machine/chess/epd.ts';
import { formatFen, parseFen, START_POSITION } from '../../../machine/chess/fen.ts';
import { endingOf, type GameLine } from '../../../machine/chess/game.ts';
import { type Chunks, readLines } from '../../../machine/chess/lines.ts';
import { atLine, NotationError, printable } from '../../../machine/chess/notationError.ts';
import { type Game, type LineWarningHandler, PgnReader } from '../../../machine/chess/pgn.ts';
import type { Position, UciMove } from '../../../machine/chess/position.ts';
import { Random } from '../../../machine/chess/random.ts';
import { formatUci } from '../../../machine/chess/rules.ts';
import { InputError } from '../../../platform/errors.ts';
import { describeSystemError } from '../../../platform/files.ts';
import { STOCK_LINES, stockOpenings } from './stockOpenings.ts';

export interface Openings {
  /** Tells this sequence from any other. */
  readonly digest: string;
  /** After so many pairs, the openings come round again. */
  readonly count: number;
  /** The opening of a pair, from 0. */
  at(pair: number): GameLine;
  /** The first positions of so many pairs, each once. */
  starts(pairs: number): Position[];
}

export interface OpeningSource {
  /** Left out for our own set. */
  readonly path?: string;
  /** In place of the file's bytes. */
  readonly chunks?: Chunks;
  /** Where to cut the games of a PGN file. */
  readonly plies?: number;
  readonly seed: number;
  readonly warn: (message: string) => void;
}

/** As text, since a file may hold a million. */
type Stored = readonly [fen: string, moves: string];

function shuffled<T>(items: readonly T[], random: Random): T[] {
  const order = [...items];
  for (let index = order.length - 1; index > 0; index--) {
    const other = random.below(index + 1);
    [order[index], order[other]] = [order[other], order[index]];
  }
  return order;
}

function digestOf(parts: readonly unknown[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${String(part)}\n`);
  return hash.digest('hex').slice(0, 16);
}

function stored(positions: readonly Position[], moves: readonly UciMove[], line: number): Stored {
  const ending = endingOf(positions);
  if (ending === null) return [formatFen(positions[0]), moves.join(' ')];
  const advice = moves.length > 0 ? '; --opening-plies cuts games short' : '';
  throw new NotationError(`this opening is already over, by ${ending}${advice}`, line);
}

async function readStored(chunks: Chunks, plies: number, warn: LineWarningHandler): Promise<Stored[]> {
  const openings: Stored[] = [];
  const addGames = (games: Iterable<Game>): void => {
    for (const game of games) {
      const kept = game.plies.slice(0, plies);
      const positions = [game.start, ...kept.map(({ position }) => position)];
      openings.push(
        stored(
          positions,
          kept.map(({ move }) => formatUci(move)),
          game.line,
        ),
      );
    }
  };
  const reader = new PgnReader(warn);
  let isEpd: boolean | undefined;
  for await (const line of readLines(chunks)) {
    const { number, text } = line;
    const saysNothing = text === '' || text.startsWith('#');
    if (!saysNothing) isEpd ??= /^["'“‘]?\s*\w+\//.test(text);
    if (isEpd === false) addGames(reader.read(line));
    else if (!saysNothing) {
      const { position } = atLine(number, () => parseEpd(text, (message) => warn(message, number)));
      openings.push(stored([position], [], number));
    }
  }
  addGames(reader.end());
  return openings;
}

async function readFile(path: string, { chunks, plies = Infinity, warn }: OpeningSource): Promise<Stored[]> {
  const at = (message: string, line?: number): string => `${printable(path)}:${line}: ${message}.`;
  try {
    const openings = await readStored(chunks ?? createReadStream(path), plies, (...warning) =>
      warn(at(...warning)),
    );
    if (openings.length === 0) throw new InputError(`${printable(path)} holds no opening.`);
    return openings;
  } catch (error) {
    if (error instanceof NotationError) throw new InputError(at(error.message, error.line));
    if (!(error instanceof Error && 'code' in error)) throw error;
    throw new InputError(`Cannot read ${printable(path)}: ${describeSystemError(error)}.`, { cause: error });
  }
}

function ownOpenings(seed: number): Openings {
  const random = new Random(seed);
  const lines = shuffled(STOCK_LINES, random);
  const source = stockOpenings(lines, random);
  const made: GameLine[] = [];
  const at = (pair: number): GameLine => {
    while (made.length <= pair) made.push(source.next().value);
    return made[pair];
  };
  return { digest: digestOf(lines), count: Infinity, at, starts: () => [START_POSITION] };
}

export async function loadOpenings(source: OpeningSource): Promise<Openings> {
  if (source.path === undefined) return ownOpenings(source.seed);
  const order = shuffled(await readFile(source.path, source), new Random(source.seed));
  return {
    digest: digestOf(order),
    count: order.length,
    at(pair) {
      const [fen, moves] = order[pair % order.length];
      return { start: parseFen(fen), moves: moves === '' ? [] : moves.split(' ') };
    },
    starts: (pairs) => [...new Set(order.slice(0, pairs).map(([fen]) => fen))].map((fen) => parseFen(fen)),
  };
}

export function repetitionWarning({ count }: Openings, games: number): string | null {
  if (games <= 2 * count) return null;
  return `There are openings for only ${2 * count} games, so games may repeat, which makes the error look smaller than it is.`;
}
