/** What the offset counter counts through: the eight directions clockwise from north, then the knight's jumps. */
import { UInt, type Bool, type ValueOf } from '../../../compiler/hdl/index.ts';
import { DIRECTIONS, KNIGHT_JUMPS, STEPS, type Direction, type Offset } from '../../chess/squares.ts';

export const OFFSETS: readonly Offset[] = [
  ...DIRECTIONS.map((direction) => STEPS[direction]),
  ...KNIGHT_JUMPS,
];
export const FIRST_JUMP = DIRECTIONS.length;

export const OffsetCount = UInt(4);
export type OffsetCount = ValueOf<typeof OffsetCount>;

export function heads(offset: OffsetCount, first: Direction, ...others: readonly Direction[]): Bool {
  const is = (direction: Direction): Bool => offset.eq(DIRECTIONS.indexOf(direction));
  return is(first).or(...others.map(is));
}
