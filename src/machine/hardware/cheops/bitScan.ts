import { arbiter, Bool, defineModule, UInt } from '../../../compiler/hdl/index.ts';
import { Square, SquareSet } from '../../signals/chess.ts';
import { rectangle } from '../../signals/geometry.ts';
import { fileOfSquare } from '../../signals/moves.ts';
import { Place } from './shapes.ts';

export const bitScan = defineModule('bit_scan', {
  doc: "A set's next member after a square, in the order a1, b1 ... h8.",
  inputs: { members: SquareSet, after: Place },
  outputs: { found: Bool, square: Square },
  body(m, { members, after, found, square }) {
    const onLaterRank = rectangle(m, 'laterRank', (axis, line) =>
      axis === fileOfSquare ? Bool.of(true) : axis(after.square).lt(line).or(after.everywhere),
    );
    const laterOnRank = rectangle(m, 'laterFile', (axis, line) =>
      axis === fileOfSquare ? axis(after.square).lt(line) : axis(after.square).eq(line),
    );
    const { asking } = m.name({ asking: members.and(onLaterRank.or(laterOnRank)) });
    const first = arbiter(
      m,
      'first',
      asking.bits().map((bit) => UInt(1).from(bit)),
    );
    found.set(first.found);
    square.set(first.index);
  },
});
