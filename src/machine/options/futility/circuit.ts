import { Bool, lookup, SInt } from '../../../compiler/hdl/index.ts';
import { Score } from '../../signals/chess.ts';
import { isForcing } from '../../signals/frame.ts';
import { type Addition, defineCircuit, staticLimit } from '../circuit.ts';

type Settings = Record<'margin' | 'cutDepth' | 'skipDepth', number>;

/** A bound and a margin may pass 16 bits. */
const Wide = SInt(Score.width + 1);
/** Enough for the greatest depth that the schema allows. */
const DEPTH_BITS = 3;

/**
 * Near the horizon, a static score far outside the window is trusted. The score comes late in its cycle, so the margin is
 * added to the window.
 */
export const circuit = defineCircuit({
  asks: () => ['steering'],
  build(context, { margin, cutDepth, skipDepth }: Settings) {
    const { m, node, evaluation, offer, appraising, facts } = context;
    const margins = Array.from({ length: 2 ** DEPTH_BITS }, (_, depth) => margin * depth);
    const widened = (score: Score): SInt => score.extend(Wide.width);
    const { futilityMargin, mayTrust } = m.name({
      futilityMargin: lookup(node.depth.truncate(DEPTH_BITS), Wide, margins),
      mayTrust: appraising.and(context.mayPrune, evaluation.ready),
    });

    function cutsOff(): Addition {
      const { safeLead, mayCutOff } = m.name({
        safeLead: widened(node.beta).add(futilityMargin),
        mayCutOff: context.mayCut.and(node.depth.le(cutDepth), node.beta.ge(staticLimit(m, -1))),
      });
      const reaches = (lead: SInt): Bool => widened(evaluation.score).ge(lead);
      const { farAhead } = m.name({
        farAhead: mayTrust.and(
          mayCutOff,
          reaches(safeLead).or(facts.provesImproving.and(reaches(safeLead.sub(margin)))),
        ),
      });
      return {
        appraisals: [{ if: farAhead, do: context.strobes.leave, goto: 'backUp' }],
        weighsStatic: farAhead,
        trusts: { when: mayCutOff, bar: safeLead },
      };
    }

    function skipsQuietMoves(): Addition {
      const { lostCause } = m.name({ lostCause: widened(node.alpha).sub(futilityMargin) });
      const { farBehind } = m.name({
        farBehind: mayTrust.and(
          node.depth.le(skipDepth),
          node.alpha.le(staticLimit(m)),
          widened(evaluation.score).le(lostCause),
        ),
      });
      const { givesUp } = m.strobes('givesUp');
      const { futile } = m.regs({ futile: Bool }, { reset: false });
      context.frameField('futile', futile, { fresh: false, next: futile.or(givesUp) });
      // The generator has begun on all the moves by now, so a quiet one may still come.
      context.steering.refuseMove(futile.unless(m.wire('isForcing', isForcing(offer))));
      return {
        appraisals: [{ if: farBehind, do: givesUp, goto: 'select' }],
        concedes: givesUp,
        forcingOnly: futile,
      };
    }

    return [...(cutDepth > 0 ? [cutsOff()] : []), ...(skipDepth > 0 ? [skipsQuietMoves()] : [])];
  },
});
