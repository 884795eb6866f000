import type { Bitboard } from '../chess/bitboard.ts';
import { COLOURS } from '../chess/pieces.ts';
import { DesignError } from '../design/designError.ts';
import type { WeightedStatefulTerm } from '../evaluation/statefulModule.ts';
import type { TermTwin } from '../evaluation/statefulTerm.ts';
import type { Sides, Tally } from '../evaluation/term.ts';
import type { PhasedScore } from '../protocol/jobs.ts';
import type { Board } from './board.ts';

/** The twins of a design's terms with state, following one board. */
export class TermTwins {
  private readonly twins: readonly TermTwin[];

  constructor(
    private readonly terms: readonly WeightedStatefulTerm[],
    private readonly board: Board,
    private readonly forWhite: Sides<Bitboard>,
  ) {
    const twins = (this.twins = terms.map(({ term, weights }) => term.twin(weights)));
    if (twins.length === 0) return;
    board.follower = {
      load: (pieces) => twins.forEach((twin) => twin.load(pieces)),
      make: (change) => twins.forEach((twin) => twin.make(change)),
      unmake: () => twins.forEach((twin) => twin.unmake()),
    };
  }

  addTo(tally: Tally): void {
    for (const term of this.terms) tally.add(this.scoreOf(term), 1);
  }

  scoreOf(term: WeightedStatefulTerm): PhasedScore {
    const { us: white, them: black } = this.forWhite;
    const score = this.twins[this.terms.indexOf(term)].score({
      turn: COLOURS[this.board.side],
      white,
      black,
    });
    const { middlegame, endgame } = typeof score === 'number' ? { middlegame: score, endgame: score } : score;
    if (Number.isInteger(middlegame) && Number.isInteger(endgame))
      return { middlegame: middlegame | 0, endgame: endgame | 0 };
    throw new DesignError(
      `The twin of the term ${term.name} must score whole numbers, not ${middlegame} and ${endgame}.`,
    );
  }
}
