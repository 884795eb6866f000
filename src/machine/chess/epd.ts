/** Extended Position Description: a FEN of four to six fields, then operations parted by semicolons. */
import { parseFen, type WarningHandler } from './fen.ts';
import { NotationError, quote } from './notationError.ts';
import type { Position, UciMove } from './position.ts';
import { formatUci } from './rules.ts';
import { parseSan } from './san.ts';

/** A position, and what its file says of it. */
export interface EpdRecord {
  readonly position: Position;
  readonly id?: string;
  /** Published leaf counts by depth: `D1 20`. */
  readonly perftCounts?: ReadonlyMap<number, number>;
  /** `bm` */
  readonly bestMoves?: readonly UciMove[];
  /** `am` */
  readonly avoidMoves?: readonly UciMove[];
  /** `dm 3` or `bm #3`, in moves. */
  readonly mateIn?: number;
}

interface Operation {
  readonly opcode: string;
  readonly operands: readonly string[];
}

/** Four fields and up to two counters, which unlike an opcode do not start with a letter. */
const FEN_PART = /^["'“‘]?\s*([^\s;"'”’]+(?:\s+[^\s;"'”’]+){0,3}(?:\s+[-\d][^\s;"'”’]*){0,2})\s*["'”’]?/;
const TOKEN = /;|["“]((?:\\.|[^"”\\])*)["”]|["“]|[^\s;"“][^\s;]*/g;
const PERFT_OPCODE = /^d(\d+)$/;

function parseOperations(text: string): Operation[] {
  const operations: Operation[] = [];
  let current: { opcode: string; operands: string[] } | null = null;
  for (const [token, quoted] of text.matchAll(TOKEN)) {
    // Elsewhere a "#" is a mate, or part of a name.
    if (token.startsWith('#') && (current === null || PERFT_OPCODE.test(current.opcode))) break;
    if (token === '"' || token === '“') throw new NotationError('a quotation mark is never closed');
    if (token === ';') current = null;
    else if (current) current.operands.push(quoted?.replace(/\\(["\\])/g, '$1') ?? token);
    else if (/^[a-z]\w*$/i.test(token))
      operations.push((current = { opcode: token.toLowerCase(), operands: [] }));
    else
      throw new NotationError(
        `${quote(token)} follows the position, but is not an operation such as "bm e4"`,
      );
  }
  return operations;
}

function wholeNumber({ opcode, operands }: Operation): number {
  const text = operands.join(' ');
  if (/^(\d{1,30}|\d{1,3}(,\d{3}){1,9})$/.test(text)) return Number(text.replaceAll(',', ''));
  throw new NotationError(`${quote(opcode.toUpperCase())} takes one whole number, not ${quote(text)}`);
}

function perftCountsOf(operations: readonly Operation[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const operation of operations) {
    const match = PERFT_OPCODE.exec(operation.opcode);
    if (!match) continue;
    const depth = Number(match[1]);
    const count = wholeNumber(operation);
    if ((counts.get(depth) ?? count) !== count)
      throw new NotationError(`depth ${depth} has two different counts`);
    counts.set(depth, count);
  }
  return counts;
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

/** A spreadsheet quotes the whole line and doubles the quotation marks inside. */
function unquoted(line: string): string {
  const inside = line.slice(1, -1);
  const isQuoted = /^".*"$/.test(line) && inside.includes('""') && !inside.replaceAll('""', '').includes('"');
  if (isQuoted) return inside.replaceAll('""', '"');
  return /^("[^"]*"|'[^']*')$/.test(line) ? inside : line;
}

/**
 * Reads one line of an EPD or FEN file. Operations that are not listed in `EpdRecord` are allowed and ignored.
 * @throws NotationError naming the cause.
 */
export function parseEpd(line: string, onWarning?: WarningHandler): EpdRecord {
  const text = unquoted(line.trim());
  const [head, fen] = FEN_PART.exec(text) ?? [text, text];
  const bare = parseFen(fen, onWarning);
  const operations = parseOperations(text.slice(head.length));
  const find = (wanted: string): Operation | undefined => operations.find(({ opcode }) => opcode === wanted);
  const number = (opcode: string): number | undefined => {
    const operation = find(opcode);
    return operation && wholeNumber(operation);
  };
  const counters = `${number('hmvc') ?? bare.halfmoveClock} ${number('fmvn') ?? bare.fullmoveNumber}`;
  const position =
    find('hmvc') || find('fmvn') ? parseFen(`${fen.split(/\s+/, 4).join(' ')} ${counters}`) : bare;
  const toUci = (word: string): UciMove => formatUci(parseSan(position, word));
  const best = moveWords(operations, 'bm');
  const mate = best.find((word) => /^#-?\d{1,4}$/.test(word));
  return {
    position,
    id: find('id')?.operands.join(' '),
    perftCounts: perftCountsOf(operations),
    bestMoves: best.filter((word) => word !== mate).map(toUci),
    avoidMoves: moveWords(operations, 'am').map(toUci),
    mateIn: mate ? Number(mate.slice(1)) : number('dm'),
  };
}
