/** Perft on a device, checked against a published count where there is one, and else against the model. */
import type { Position, UciMove } from '../../machine/chess/position.ts';
import type { PositionRecord } from '../../machine/chess/records.ts';
import { findUciMove, play } from '../../machine/chess/rules.ts';
import { ToolError } from '../../platform/errors.ts';
import type { Device } from '../device/device.ts';
import { formatFen } from '../../machine/chess/fen.ts';

export type PerftGoal = { readonly depth: number } | { readonly maxLeaves: number };

export interface PerftSetup {
  readonly device: Device;
  /** May be the device itself, which then has nothing to be checked against but published counts. */
  readonly model: Device;
  readonly goal: PerftGoal;
  /** Count under each root move. */
  readonly divide: boolean;
  /** Cut deep counts into subtrees, because there are too few positions to keep the device busy. */
  readonly share: boolean;
}

export interface PerftCount {
  readonly leaves: number;
  readonly cycles: number | null;
  /** Leaves under each root move, in the device's order, if the count was cut there. */
  readonly branches?: ReadonlyMap<UciMove, number>;
}

export interface PerftVerdict extends PerftCount {
  readonly record: PositionRecord;
  readonly depth: number;
  /** Both are null if nothing independent of the device knows the count. */
  readonly expected: number | null;
  readonly checkedAgainst: 'published' | 'model' | null;
}

/** A subtree shallower than this costs more to send than sharing it saves. */
const MIN_SUBTREE_DEPTH = 3;
/** Two plies give some hundreds of subtrees. */
const MAX_SHARED_PLIES = 2;

/** How many plies from the root are cut into separate jobs when a count is shared out. */
export function sharedPlies(depth: number): number {
  return Math.max(0, Math.min(depth - MIN_SUBTREE_DEPTH, MAX_SHARED_PLIES));
}

function child(device: Device, position: Position, uci: UciMove): Position {
  const move = findUciMove(position, uci);
  if (move) return play(position, move);
  throw new ToolError(`The ${device.name} device lists the illegal move ${uci} in ${formatFen(position)}.`);
}

/** The device also lists the moves of the first `cutPlies` plies, so every branch is its own work. */
async function countLeaves(
  device: Device,
  position: Position,
  depth: number,
  cutPlies: number,
): Promise<PerftCount> {
  if (cutPlies === 0 || depth === 0) {
    const { leaves, cycles } = await device.run({ kind: 'perft', position, depth });
    return { leaves, cycles };
  }
  const { moves, cycles } = await device.run({ kind: 'moves', position });
  const children = moves.map((move) => child(device, position, move));
  const counts = await Promise.all(
    children.map((next) => countLeaves(device, next, depth - 1, cutPlies - 1)),
  );
  return {
    leaves: counts.reduce((sum, count) => sum + count.leaves, 0),
    cycles: cycles === null ? null : counts.reduce((sum, count) => sum + (count.cycles ?? 0), cycles),
    branches: new Map(moves.map((move, index) => [move, counts[index].leaves])),
  };
}

/** Goes deeper until a count passes the limit, or until no game goes on. */
async function deepestByModel(model: Device, position: Position, maxLeaves: number): Promise<number> {
  for (let depth = 1; depth <= model.hello.maxDepth; depth++) {
    const { leaves } = await countLeaves(model, position, depth, 0);
    if (leaves > maxLeaves) return depth - 1;
    if (leaves === 0) return depth;
  }
  return model.hello.maxDepth;
}

async function chooseDepth({ goal, model }: PerftSetup, record: PositionRecord): Promise<number> {
  if ('depth' in goal) return goal.depth;
  const published = [...(record.perftCounts ?? [])]
    .filter(([depth, leaves]) => depth > 0 && depth <= model.hello.maxDepth && leaves <= goal.maxLeaves)
    .map(([depth]) => depth);
  return published.length > 0
    ? Math.max(...published)
    : deepestByModel(model, record.position, goal.maxLeaves);
}

export async function checkPerft(setup: PerftSetup, record: PositionRecord): Promise<PerftVerdict> {
  const { device, model, divide, share } = setup;
  const depth = await chooseDepth(setup, record);
  const published = record.perftCounts?.get(depth);
  const cutPlies = Math.max(divide ? 1 : 0, share ? sharedPlies(depth) : 0);
  const [count, byModel] = await Promise.all([
    countLeaves(device, record.position, depth, cutPlies),
    published === undefined && model !== device ? countLeaves(model, record.position, depth, 0) : undefined,
  ]);
  const checkedAgainst = published !== undefined ? 'published' : byModel ? 'model' : null;
  return { ...count, record, depth, expected: published ?? byModel?.leaves ?? null, checkedAgainst };
}
