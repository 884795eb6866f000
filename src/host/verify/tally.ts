import type { Check } from './checks.ts';
import { addEffort, type Verdict } from './cosim.ts';

export interface CheckTotals {
  /** The moves, terms or nodes in the model's answers. */
  compared: number;
  /** The positions that differ in this check. */
  mismatches: number;
  cycles: number | null;
}

/** The running totals of a co-simulation. */
export class Tally {
  readonly byCheck = new Map<Check, CheckTotals>();
  cycles: number | null = null;

  add({ comparisons }: Verdict): void {
    for (const { check, size, cycles, differences } of comparisons) {
      const totals = this.byCheck.get(check) ?? { compared: 0, mismatches: 0, cycles: null };
      totals.compared += size;
      totals.mismatches += Number(differences.length > 0);
      totals.cycles = addEffort(totals.cycles, cycles);
      this.byCheck.set(check, totals);
      this.cycles = addEffort(this.cycles, cycles);
    }
  }
}
