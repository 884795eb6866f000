import { any, Bool, choose, mux, recordOf, Struct } from '../../../../compiler/hdl/index.ts';
import { PREY, type DeltaSettings } from '../../../parts/searchOptions.ts';
import { Score } from '../../../parts/signals.ts';
import { MAX_STATIC_SCORE } from '../../../protocol/jobs.ts';
import { perNode, type Context, type Option } from './option.ts';

const Kinds = Struct(recordOf(PREY, () => Bool));

/** A quiet node does not take what is too small to bring it up to alpha. */
export function delta(context: Context, settings: DeltaSettings): Option {
  const { m, node, evaluation, offer } = context;
  const gainOf = (kind: (typeof PREY)[number]): number => settings[kind] + settings.margin;
  const { weighsPrey, deficit } = m.name({
    weighsPrey: context.during.standingPat
      .and(evaluation.ready, context.mayPrune, node.alpha.le(MAX_STATIC_SCORE))
      .unless(context.is.isLast),
    deficit: node.alpha.extend(Score.width + 1).sub(evaluation.score.extend(Score.width + 1)),
  });

  const { wasHopeless } = m.regs({ wasHopeless: Kinds }, { reset: false });
  const { hopeless } = m.name({
    hopeless: mux(weighsPrey, Kinds.of(recordOf(PREY, (kind) => deficit.ge(gainOf(kind)))), wasHopeless),
  });
  perNode(context, 'wasHopeless', wasHopeless, { fresh: Kinds.zero, next: hopeless });

  const greatestFirst = PREY.toSorted((a, b) => gainOf(b) - gainOf(a));
  const { hopelessGain, prey } = m.name({
    hopelessGain: choose(
      Score,
      greatestFirst.map((kind) => [hopeless[kind], gainOf(kind)]),
      0,
    ),
    // A quiet node's only move to an empty square, promotions apart, is en passant.
    prey: mux(offer.captured.is('none'), 'pawn', offer.captured),
  });
  return {
    scores: [[weighsPrey, evaluation.score.add(hopelessGain)]],
    refusesCapture: offer.promotion
      .is('none')
      .and(any(PREY.map((kind) => hopeless[kind].and(prey.is(kind))))),
  };
}
