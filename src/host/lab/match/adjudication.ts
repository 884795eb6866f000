/** Ending a game early when both engines agree on how it stands. */
import type { GameResult } from '../../../machine/chess/pgnGame.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import type { SearchInfo } from '../players/player.ts';

export interface Adjudication {
  /** Won once both have seen a lead of at least `score` for `moves` moves each. */
  readonly resign?: { readonly score: number; readonly moves: number };
  /** Drawn, from move `from`, once both have been within `score` of zero for `moves` moves each. */
  readonly draw?: { readonly score: number; readonly moves: number; readonly from: number };
}

export const USUAL_ADJUDICATION: Adjudication = {
  resign: { score: 700, moves: 4 },
  draw: { score: 10, moves: 8, from: 40 },
};

export function describeAdjudication({ resign, draw }: Adjudication): string {
  const rules = [
    resign && `won at ${resign.score} cp for ${counted(resign.moves, 'move')}`,
    draw && `drawn within ${draw.score} cp for ${counted(draw.moves, 'move')} from move ${draw.from}`,
  ].filter((rule) => rule !== undefined);
  return rules.length === 0 ? 'none' : `${rules.join('; ')}; both engines agreeing`;
}

export class Adjudicator {
  /** White's view of each ply; NaN, which meets no rule, where the engine gave none. */
  private readonly scores: number[] = [];

  constructor(private readonly rules: Adjudication) {}

  /** Hears what the mover thought of the position in which it has just moved. */
  hear({ turn, fullmoveNumber }: Position, { score, mate }: SearchInfo): GameResult | null {
    const own = mate === null ? (score ?? NaN) : mate > 0 ? Infinity : -Infinity;
    this.scores.push(turn === 'white' ? own : -own);
    const { resign, draw } = this.rules;
    if (resign && this.hasHeld(resign.moves, (seen) => seen >= resign.score)) return '1-0';
    if (resign && this.hasHeld(resign.moves, (seen) => seen <= -resign.score)) return '0-1';
    const isDrawn =
      draw && fullmoveNumber >= draw.from && this.hasHeld(draw.moves, (seen) => Math.abs(seen) <= draw.score);
    return isDrawn ? '1/2-1/2' : null;
  }

  private hasHeld(moves: number, holds: (score: number) => boolean): boolean {
    return this.scores.length >= 2 * moves && this.scores.slice(-2 * moves).every(holds);
  }
}
