/**
 * A node whose static score is sure to end it is taken back a cycle before that score is out. The parent need not
 * wait for it either: the child reached beta, so it cannot beat alpha, and can change only the parent's `best`.
 */
import { Bool, mux, pack } from '../../../compiler/hdl/index.ts';
import { type ControllerSignals, type Exits, staticLimit } from '../../options/circuit.ts';
import { Score } from '../../signals/chess.ts';
import { Bar, type Forecast } from '../../signals/frame.ts';
import type { Additions } from './additions.ts';

export interface EarlyCutOff {
  /** The exit of `enter`, given those that end or hold up a node before it is searched. */
  exitBefore(screens: Exits): Exits;
  readonly leaves: Bool;
  /** The child left early, and the evaluator has its score now. */
  readonly isOwed: Bool;
  /** For a score that may be such a one: whether it is above `best`, and what it then makes `best`. */
  beats(score: Score, best: Score): Bool;
  exact(score: Score): Score;
  /** What the parent is told of a node that leaves, and what the probes are. */
  told(childScore: Score): Score;
  shown(value: Score): Score;
}

const same = (score: Score): Score => score;

const NEVER: EarlyCutOff = {
  ...{ exitBefore: () => [], leaves: Bool.zero, isOwed: Bool.zero },
  ...{ beats: (score, best) => score.gt(best), exact: same, told: same, shown: same },
};

export function earlyCutOff(
  { m, node, is, strobes }: ControllerSignals,
  { trusts, holds }: Additions,
  quiet: Bool,
  { bar, forecast }: { readonly bar?: Bar; readonly forecast?: Forecast },
): EarlyCutOff {
  if (bar === undefined || forecast === undefined) return NEVER;
  bar.set(trusts?.bar ?? node.beta.extend(Bar.width));
  const { leavesEarly } = m.strobes('leavesEarly');
  const isOwed = m.delay('scoreIsOwed', leavesEarly);
  return {
    // The forecast comes late, so its exit is the first, and itself rules out those that rank above it.
    exitBefore(screens) {
      const { mayLeaveEarly } = m.name({
        mayLeaveEarly: is.searching
          .and(quiet.or(trusts?.when ?? false))
          .unless(is.atRoot, ...holds, ...screens.flatMap((exit) => exit.if ?? [])),
      });
      const { sureCutOff } = m.name({ sureCutOff: mayLeaveEarly.and(forecast.clearsBar) });
      return [{ if: sureCutOff, do: [strobes.enters, leavesEarly], goto: 'backUp' }];
    },
    leaves: leavesEarly,
    isOwed,
    // The turn has passed back, so the evaluator gives the complement of the child's score: one less than its negation.
    // So a tie counts as more, by a bit below the last.
    beats: (score, best) =>
      pack([isOwed, score])
        .asSInt()
        .gt(pack([Bool.zero, best]).asSInt()),
    exact: (score) => score.add(pack([isOwed]).extend(Score.width).asSInt()),
    // The options ask only whether it is a mate or is above alpha, and like the true score this is neither.
    told: (childScore) => mux(leavesEarly, staticLimit(m, -1), childScore),
    shown: (value) => mux(leavesEarly, forecast.score, value),
  };
}
