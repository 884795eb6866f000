/**
 * The numbers of the key. No solver sees through an exclusive-or of several tables, so a proof shows apart that the
 * hasher reads the right places, and that the key changes by what our own table holds at the places that it reads.
 */
import { KEY_BITS, pieceKey, upperPieceKey } from '../../../machine/chess/pieceKeys.ts';
import { COLOURS, EMPTY, KIND_MASK, pieceCode } from '../../../machine/chess/pieces.ts';
import { CASTLING_SQUARES } from '../../../machine/chess/rules.ts';
import { CASTLING_ROW } from '../../../machine/signals/delta.ts';
import type { Claim, Kept } from './proof.ts';

/** For the piece that leaves, the one that arrives, and any other. */
export const READS = ['left', 'arrived', 'other'];

/** A place is a piece's code and its square. */
const PLACE_BITS = 10;
export const PLACES: readonly Kept[] = READS.map((read) => ({
  name: `${read}_place`,
  signal: `hasher.${read}Place`,
  width: PLACE_BITS,
}));

function numberOf(piece: number, square: number): bigint {
  const kind = piece & KIND_MASK;
  if (kind === EMPTY) return 0n;
  if (kind !== CASTLING_ROW)
    return (BigInt(upperPieceKey(piece, square)) << BigInt(KEY_BITS)) | BigInt(pieceKey(piece, square) >>> 0);
  const rook = pieceCode(COLOURS[piece >> 3], 'rook');
  const castling = CASTLING_SQUARES.find((each) => each.rook === square);
  return castling ? numberOf(rook, square) ^ numberOf(rook, castling.rookTarget) : 0n;
}

/** `numbers_read` is the exclusive-or of the numbers at the places of the cycle before. */
export function numberTable(width: number): string[] {
  const rows = Array.from({ length: 2 ** PLACE_BITS }, (_, place) => {
    const number = BigInt.asUintN(width, numberOf(place >> 6, place & 63));
    return `initial numbers[${place}] = ${width}'h${number.toString(16)};`;
  });
  return [
    `reg [${width - 1}:0] numbers [0:${rows.length - 1}];`,
    ...rows,
    ...PLACES.flatMap(({ name }) => [
      `reg [${width - 1}:0] at_${name};`,
      `always @(posedge clk) at_${name} <= numbers[now_${name}];`,
    ]),
    `wire [${width - 1}:0] numbers_read = ${PLACES.map(({ name }) => `at_${name}`).join(' ^ ')};`,
  ];
}

/** An empty square has no number, so of such a place only the kind matters. */
export function placeClaims(places: readonly string[], when: string = "1'b1"): Claim[] {
  return PLACES.map(({ name, width }, index) => ({
    output: name,
    width,
    actual: `old_${name}`,
    value: places[index],
    matters: `{${width}{${when}}} & (ruled_${name}[8:6] == 0 ? 10'o0700 : 10'o1777)`,
  }));
}
