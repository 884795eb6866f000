import type { Simulator } from '../../../compiler/simulator/simulator.ts';
import type { ProbedCore } from '../probes/probedCore.ts';
import type { StuckFsm } from './explanation.ts';

/** A state that was visited within so many cycles of the end is part of the hang. */
const RECENT_CYCLES = 256;
/** Longer than any exercise takes on a sound core. */
const STALE_CYCLES = 8000;

/** Notes when each state was last visited. */
export class Activity {
  lastCycle = 0;
  private readonly visits = new Map<string, { first: number; last: number }>();

  constructor(private readonly core: ProbedCore) {}

  watch(simulator: Simulator): () => void {
    const { core, visits } = this;
    const states = core.machines
      .flatMap((machine) => machine.states.filter(({ signal }) => core.has(signal)))
      .map(({ signal }) => ({ signal, wire: simulator.signal(core.pathOf(signal)) }));
    return () => {
      const cycle = (this.lastCycle = simulator.cycle);
      for (const { signal, wire } of states) {
        if (wire.get()) visits.set(signal, { first: visits.get(signal)?.first ?? cycle, last: cycle });
      }
    };
  }

  /** The last cycle in which a machine came to a state for the first time. */
  lastNews(): number {
    return Math.max(0, ...[...this.visits.values()].map(({ first }) => first));
  }

  /** Whether the core was waited for in vain, long after anything new had happened. */
  isStale(): boolean {
    return this.lastCycle - this.lastNews() > STALE_CYCLES;
  }

  stuck(): StuckFsm[] {
    const since = this.lastCycle - RECENT_CYCLES;
    return this.core.machines.map(({ path, states }) => ({
      machine: path,
      states: states
        .filter(({ signal }) => (this.visits.get(signal)?.last ?? since) > since)
        .map(({ name }) => name),
      source: this.core.sourceOf(path),
    }));
  }
}
