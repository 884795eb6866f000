import { any, Bool, lookup, mux, recordOf, SInt, Struct } from '../../../compiler/hdl/index.ts';
import { constantName } from '../../../compiler/hdl/names.ts';
import { COUNTED_KINDS as PREY, Score } from '../../signals/chess.ts';
import { defineCircuit, staticLimit } from '../circuit.ts';

type Prey = (typeof PREY)[number];
type Settings = Record<'margin' | Prey, number>;

const Kinds = Struct(recordOf(PREY, () => Bool));
const Wide = SInt(Score.width + 1);

/** A quiet node does not take what is too small to bring it up to alpha. */
export const circuit = defineCircuit({
  asks: () => ['steering'],
  build(context, settings: Settings) {
    const { m, node, evaluation, offer } = context;
    const gainOf = (kind: Prey): number => settings[kind] + settings.margin;
    const [alpha, staticScore] = [node.alpha, evaluation.score].map((score) => score.extend(Wide.width));
    const { weighsPrey, deficit, prey } = m.name({
      weighsPrey: context.during.standingPat
        .and(evaluation.ready, context.mayPrune, node.alpha.le(staticLimit(m)))
        .unless(context.is.isLast),
      deficit: alpha.sub(staticScore),
      // A quiet node's only move to an empty square, promotions apart, is en passant.
      prey: mux(offer.captured.is('none'), 'pawn', offer.captured),
    });

    const { wasHopeless } = m.regs({ wasHopeless: Kinds }, { reset: false });
    const { hopeless } = m.name({
      hopeless: Kinds.of(
        recordOf(PREY, (kind) =>
          deficit.ge(m.constant(constantName('most gain of', kind), Wide, gainOf(kind))),
        ),
      ),
    });
    context.frameField('wasHopeless', wasHopeless, {
      fresh: Kinds.zero,
      next: mux(weighsPrey, hopeless, wasHopeless),
    });

    // The first capture cannot wait for the deficit, so it has a comparison of its own.
    const { tooLittle } = m.name({ tooLittle: alpha.sub(lookup(prey, Wide, [0, ...PREY.map(gainOf)])) });
    const [leastPrey] = PREY.toSorted((a, b) => gainOf(a) - gainOf(b));
    const isHopeless = mux(
      weighsPrey,
      staticScore.le(tooLittle),
      any(PREY.map((kind) => wasHopeless[kind].and(prey.is(kind)))),
    );
    context.steering.refuseCapture(offer.promotion.is('none').and(isHopeless));
    return { concedes: weighsPrey.and(hopeless[leastPrey]) };
  },
});
