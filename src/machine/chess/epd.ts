/**
 * Extended Position Description: a FEN of four to six fields, and then notes, most often operations parted by
 * semicolons. The notes stay text until a command asks for a part of them, so that the rest can be anything.
 */
import { quote } from '../../platform/wording/printable.ts';
import { parseFen, tidied, type WarningHandler } from './fen.ts';
import { NotationError } from './notationError.ts';
import type { Position, UciMove } from './position.ts';
import { formatUci } from './rules.ts';
import { parseSan } from './san.ts';

export interface EpdLine {
  readonly position: Position;
  readonly id?: string;
  /** All that follows the position. */
  readonly notes: string;
}

/** What a test position asks of an engine. */
export interface Goal {
  /** `bm` */
  readonly bestMoves?: readonly UciMove[];
  /** `am` */
  readonly avoidMoves?: readonly UciMove[];
  /** `dm 3` or `bm #3`, in moves; negative for the side that is mated. */
  readonly mateIn?: number;
}

export interface PerftCounts {
  /** Published leaf counts by depth: `D1 20`. */
  readonly perftCounts?: ReadonlyMap<number, number>;
}

export interface Operation {
  /** In lower case. */
  readonly opcode: string;
  readonly operands: readonly string[];
}

const FIELD = String.raw`[^\s;,|"'”’]+`;
const COUNTER = String.raw`\d{1,6}(?![^\s;,|"'”’])`;
/** Four fields and up to two counters, perhaps in quotes. */
const FEN_PART = new RegExp(
  String.raw`^["'“‘]?\s*(startpos\b|${FIELD}(?:\s+${FIELD}){0,3}(?:\s+${COUNTER}){0,2})(?:\s*["'”’](?![^\s;,|]))?`,
  'i',
);
/** A name keeps its typography. */
const BEFORE_ID = /^.*?(?=\bid\s|$)/s;
const TOKEN = /;|["“]((?:\\.|[^"”\\])*)["”]|[^\s;]+/g;
const PERFT_OPCODE = /^d(\d+)$/;
/** An opcode and a word that can only start the next operation, though the semicolon between them is missing. */
const ENDS_UNMARKED = /^(?:[abd]m (?:[abd]m|id|ce|pv|ac[dns])|d\d+ (?:id|[dD]\d+))$/;
export const FEN_BOARD = /(?:[1-8pnbrqk]{1,8}\/){7}[1-8pnbrqk]{1,8}/i;
const ANOTHER_POSITION = new RegExp(String.raw`(?:^|;)\s?${FEN_BOARD.source}`, 'i');

/** Whatever stands where an opcode should, and is none, is passed over. */
export function operationsOf(notes: string): Operation[] {
  const operations: Operation[] = [];
  let current: { opcode: string; operands: string[] } | null = null;
  for (const [token, quoted] of notes.matchAll(TOKEN)) {
    // Elsewhere a "#" is a mate, or part of a name.
    if (token.startsWith('#') && (current === null || PERFT_OPCODE.test(current.opcode))) break;
    if (token === ';' || (current && ENDS_UNMARKED.test(`${current.opcode} ${token}`))) current = null;
    if (current) current.operands.push(quoted?.replace(/\\(["\\])/g, '$1') ?? token);
    else if (/^[,|]?[a-z]\w*$/i.test(token))
      operations.push((current = { opcode: token.replace(/^\W/, '').toLowerCase(), operands: [] }));
  }
  return operations;
}

export function operandOf(operations: readonly Operation[], wanted: string): string | undefined {
  return operations.find(({ opcode }) => opcode === wanted)?.operands.join(' ');
}

/** @throws NotationError for a count that cannot be read. */
export function perftCountsOf({ notes }: EpdLine): PerftCounts {
  const perftCounts = new Map<number, number>();
  for (const { opcode, operands } of operationsOf(notes)) {
    const match = PERFT_OPCODE.exec(opcode);
    if (!match) continue;
    const [depth, text] = [Number(match[1]), operands.join(' ')];
    if (!/^(\d{1,30}|\d{1,3}(,\d{3}){1,9})$/.test(text))
      throw new NotationError(`${quote(opcode.toUpperCase())} takes one whole number, not ${quote(text)}`);
    const count = Number(text.replaceAll(',', ''));
    if ((perftCounts.get(depth) ?? count) !== count)
      throw new NotationError(`depth ${depth} has two different counts`);
    perftCounts.set(depth, count);
  }
  return { perftCounts };
}

/** The words of every operation with this opcode, less the marks that stand apart as in `Qd1 +`. */
function moveWords(operations: readonly Operation[], wanted: string): string[] {
  return operations
    .filter(({ opcode }) => opcode === wanted)
    .flatMap(({ operands }) => {
      const words = operands.flatMap((operand) => operand.split(/[\s,]+/));
      const moves = words.filter((word) => !/^([+#!?]*|e\.p\.)$/.test(word));
      if (moves.length === 0) throw new NotationError(`"${wanted}" names no move`);
      return moves;
    });
}

/** @throws NotationError for a move or a distance that cannot be read. */
export function goalOf({ position, notes }: EpdLine): Goal {
  const operations = operationsOf(notes);
  const toUci = (word: string): UciMove => formatUci(parseSan(position, word));
  const best = moveWords(operations, 'bm');
  const mate = best.find((word) => /^#-?\d{1,4}$/.test(word));
  const distance = mate?.slice(1) ?? operandOf(operations, 'dm');
  if (distance !== undefined && !/^[-+]?\d{1,4}$/.test(distance))
    throw new NotationError(`"dm" takes one whole number, not ${quote(distance)}`);
  return {
    bestMoves: best.filter((word) => word !== mate).map(toUci),
    avoidMoves: moveWords(operations, 'am').map(toUci),
    mateIn: distance === undefined ? undefined : Number(distance),
  };
}

/** A spreadsheet quotes the whole line and doubles the quotation marks inside. */
function unquoted(line: string): string {
  const inside = line.slice(1, -1);
  const isQuoted = /^".*"$/.test(line) && inside.includes('""') && !inside.replaceAll('""', '').includes('"');
  if (isQuoted) return inside.replaceAll('""', '"');
  return /^("[^"]*"|'[^']*')$/.test(line) ? inside : line;
}

function withCounters(
  position: Position,
  operations: readonly Operation[],
  onWarning?: WarningHandler,
): Position {
  const counter = (opcode: string, otherwise: number): number => {
    const text = operandOf(operations, opcode);
    if (text === undefined) return otherwise;
    if (/^\d{1,6}$/.test(text)) return Number(text);
    onWarning?.(`"${opcode}" is dropped: ${quote(text)} is not a whole number of at most 6 digits`);
    return otherwise;
  };
  return {
    ...position,
    halfmoveClock: counter('hmvc', position.halfmoveClock),
    fullmoveNumber: Math.max(1, counter('fmvn', position.fullmoveNumber)),
  };
}

/**
 * Reads one line of an EPD or FEN file.
 * @throws NotationError as `parseFen` does, and never for the notes.
 */
export function parseEpd(line: string, onWarning?: WarningHandler): EpdLine {
  const text = unquoted(line.replace(BEFORE_ID, tidied).trim());
  const [head, fen] = FEN_PART.exec(text) ?? [text, text];
  const [position, notes] = [parseFen(fen, onWarning), text.slice(head.length)];
  if (ANOTHER_POSITION.test(notes)) onWarning?.('a second position on the line is passed over');
  const operations = operationsOf(notes);
  return { position: withCounters(position, operations, onWarning), id: operandOf(operations, 'id'), notes };
}
