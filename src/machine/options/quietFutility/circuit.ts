import { Bool, lookup, mux, SInt } from '../../../compiler/hdl/index.ts';
import { Score } from '../../signals/chess.ts';
import { defineCircuit, endQuietMoves, staticLimit } from '../circuit.ts';

type Settings = Record<'depth' | 'base' | 'margin', number>;

const Wide = SInt(Score.width + 1);

/** A node far below alpha has no use for quiet moves, once it knows that it is not mated. */
export const circuit = defineCircuit({
  asks: () => ['steering', 'progress'],
  build(context, { depth, base, margin }: Settings) {
    const { m, node, evaluation, appraising, mayPrune } = context;
    const gains = Array.from({ length: 8 }, (_, plies) => base + margin * plies);
    const { outOfReach } = m.name({
      outOfReach: node.alpha.extend(Wide.width).sub(lookup(node.depth.truncate(3), Wide, gains)),
    });
    const fallsShort = mayPrune.and(
      node.depth.le(depth),
      node.alpha.le(staticLimit(m)),
      evaluation.score.extend(Wide.width).le(outOfReach),
    );
    const { isShort } = m.regs({ isShort: Bool }, { reset: false });
    context.frameField('isShort', isShort, { fresh: false, next: mux(appraising, fallsShort, isShort) });
    return { awaitsStatic: mayPrune, ...endQuietMoves(context, ({ hasEscape }) => isShort.and(hasEscape)) };
  },
});
