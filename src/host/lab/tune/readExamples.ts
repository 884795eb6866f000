/** The labelled positions of a PGN or EPD file. */
import { parseEpd } from '../../../machine/chess/epd.ts';
import { type Chunks, type Line, readLines } from '../../../machine/chess/lines.ts';
import { atLine, NotationError, quote } from '../../../machine/chess/notationError.ts';
import { type Game, type LineWarningHandler, readGames } from '../../../machine/chess/pgn.ts';
import { type Example, forWhite } from './example.ts';

export interface Reading {
  /** An engine will score the positions, so they need no label of their own. */
  readonly hasEngine: boolean;
  nextGame(): number;
  readonly warn: LineWarningHandler;
}

const RESULTS = new Map([
  ...['1-0', '1.0', '1'].map((text) => [text, 1] as const),
  ...['1/2-1/2', '1/2', '½-½', '0.5'].map((text) => [text, 0.5] as const),
  ...['0-1', '0.0', '0'].map((text) => [text, 0] as const),
]);

/** `ce` or `c9` with its operand; another comment that holds a result; or other quoted text, to pass over. */
const LABEL = /[\s;](ce|c9)\s+["“]?([^\s;"”]*)["”]?|[\s;]c\d\s+"(1-0|0-1|1\/2-1\/2)"|(?!^)["“][^"”]*["”]/gi;
/** Not EPD, but common in files for tuning: `<FEN> [0.5]`. */
const BRACKETED_RESULT = /\s\[([^\]]*)\];?$/;
const STARTS_AS_FEN = /^["'“‘]?\s*\w+\/\w+\//;

function resultOf(text: string): number | undefined {
  if (text === '*' || RESULTS.has(text)) return RESULTS.get(text);
  throw new NotationError(`${quote(text)} is not a result: write 1-0, 0-1 or 1/2-1/2`);
}

function centipawnsOf(text: string): number {
  if (/^[-+]?\d{1,6}$/.test(text)) return Number(text);
  throw new NotationError(`"ce" takes a whole number of centipawns, not ${quote(text)}`);
}

function exampleOfRecord({ number, text }: Line, reading: Reading): Example {
  const bracketed = BRACKETED_RESULT.exec(text);
  const record = text.slice(0, bracketed?.index);
  const { position } = parseEpd(record, (message) => reading.warn(message, number));
  let result = bracketed ? resultOf(bracketed[1]) : undefined;
  let score: number | undefined;
  for (const [, opcode, operand, commented] of record.replace(/^"([^"]*)"/, '$1').matchAll(LABEL)) {
    if (commented) result ??= resultOf(commented);
    else if (opcode?.toLowerCase() === 'c9') result = resultOf(operand);
    else if (opcode) score = forWhite(position, centipawnsOf(operand));
  }
  if (result === undefined && score === undefined && !reading.hasEngine) {
    throw new NotationError(
      'the position has no result (c9 "1-0") and no score (ce 35). Add one, or use --engine',
    );
  }
  return { position, game: reading.nextGame(), result, score };
}

function examplesOfGame({ start, plies, tags, line, result: ending }: Game, reading: Reading): Example[] {
  const result = RESULTS.get(ending) ?? RESULTS.get(tags.get('Result') ?? '*');
  if (result === undefined && !reading.hasEngine) {
    reading.warn('the game has no result, so it is left out', line);
    return [];
  }
  const game = reading.nextGame();
  return [start, ...plies.map(({ position }) => position)].map((position) => ({ position, game, result }));
}

async function* joined(first: Line, rest: AsyncIterable<Line>): AsyncGenerator<Line> {
  yield first;
  yield* rest;
}

/** @throws NotationError with the line and the cause, at the first bad record. */
export async function* readExamples(chunks: Chunks, reading: Reading): AsyncGenerator<Example> {
  const lines = readLines(chunks);
  let isEpd = false;
  for await (const line of lines) {
    if (line.text === '' || line.text.startsWith('#')) continue;
    isEpd ||= STARTS_AS_FEN.test(line.text);
    if (isEpd) {
      yield atLine(line.number, () => exampleOfRecord(line, reading));
      continue;
    }
    for await (const game of readGames(joined(line, lines), reading.warn))
      yield* examplesOfGame(game, reading);
  }
}
