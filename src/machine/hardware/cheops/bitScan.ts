import { arbiter, Bool, defineModule, UInt } from '../../../compiler/hdl/index.ts';
import { fileOf, FILES, rankOf, RANKS } from '../../chess/squares.ts';
import { Square, SquareSet } from '../../signals/chess.ts';
import { fileOfSquare, rankOfSquare } from '../../signals/moves.ts';
import { squareSet } from '../generator/wiring.ts';
import { Place } from './shapes.ts';

export const bitScan = defineModule('bit_scan', {
  doc: "A set's next member after a square, in the order a1, b1 ... h8.",
  inputs: { members: SquareSet, after: Place },
  outputs: { found: Bool, square: Square },
  body(m, { members, after, found, square }) {
    const [file, rank] = [fileOfSquare(after.square), rankOfSquare(after.square)];
    const laterFile = FILES.map((name, line) => m.wire(`later_file_${name}`, file.lt(line)));
    const laterRank = RANKS.map((name, line) =>
      m.wire(`later_rank_${name}`, rank.lt(line).or(after.everywhere)),
    );
    const sameRank = RANKS.map((name, line) => m.wire(`same_rank_${name}`, rank.eq(line)));
    const { later } = m.name({
      later: squareSet((each) =>
        laterRank[rankOf(each)].or(sameRank[rankOf(each)].and(laterFile[fileOf(each)])),
      ),
    });
    const { asking } = m.name({ asking: members.and(later) });
    const first = arbiter(
      m,
      'first',
      asking.bits().map((bit) => UInt(1).from(bit)),
    );
    found.set(first.found);
    square.set(first.index);
  },
});
