/**
 * Orders the families. A signal that passes from neighbour to neighbour makes families feed themselves; since
 * no single bit loops, repeating their word operations often enough settles them.
 */
import type { Net } from '../../hdl/netlist.ts';
import { components } from '../graph/traversal.ts';
import type { Families, Family } from './families.ts';
import type { Logic } from './logic.ts';

/** Families to compute in this order, so many times over. */
export interface Stage {
  readonly families: readonly Family[];
  readonly sweeps: number;
}

/** Repeating must still do the work of at least this many cells with each word operation. */
const LEAST_GAIN = 3;

/** Dissolves the families that cannot be ordered, and orders the rest. */
export function planStages(logic: Logic, families: Families): Stage[] {
  const rank = new Int32Array(logic.cells.length);
  logic.order.forEach((net, index) => (rank[net] = index));
  for (;;) {
    const stages: Stage[] = [];
    let settled = true;
    for (const nets of rings(logic, families)) {
      const stage = stageOf(
        logic,
        families,
        nets.sort((a, b) => rank[a] - rank[b]),
      );
      if (stage.families.length === 0) continue;
      const worthwhile = stage.sweeps * stage.families.length * LEAST_GAIN <= nets.length;
      if (worthwhile) {
        stages.push(stage);
        continue;
      }
      settled = false;
      const guessed = stage.families.filter((family) => !families.ofInstances.has(family));
      for (const family of guessed.length > 0 ? guessed : stage.families) families.dissolve(family);
    }
    if (settled) return stages;
  }
}

/** The cells in sets that depend on each other once each family counts as one cell, in order. */
function rings(logic: Logic, { seats }: Families): Net[][] {
  const membersOf = (net: Net): Net[] => [...(seats.get(net)?.family.values() ?? [net])];
  const headOf = (net: Net): Net => seats.get(net)?.family.values().next().value ?? net;
  const makers = (head: Net): Net[] => membersOf(head).flatMap((net) => logic.makersOf(net).map(headOf));
  return components(logic.cells.length, [...seats.keys()].map(headOf), makers).map((heads) =>
    heads.flatMap(membersOf),
  );
}

/** A ring that runs through a cell outside any family would take endless sweeps. */
function stageOf(logic: Logic, { seats }: Families, nets: readonly Net[]): Stage {
  const families = [...new Set(nets.flatMap((net) => seats.get(net)?.family ?? []))];
  if (!nets.every((net) => seats.has(net))) return { families, sweeps: Infinity };
  const turns = new Map(families.map((family, turn) => [family as Family | undefined, turn]));
  const turnOf = (net: Net): number => turns.get(seats.get(net)?.family) ?? -1;
  const sweepOf = new Map<Net, number>();
  let sweeps = 1;
  for (const net of nets) {
    const waits = logic
      .makersOf(net)
      .map((maker) => (sweepOf.get(maker) ?? 0) + Number(turnOf(maker) >= turnOf(net)));
    const sweep = Math.max(1, ...waits);
    sweepOf.set(net, sweep);
    sweeps = Math.max(sweeps, sweep);
  }
  return { families, sweeps };
}
