/** Cuts each signal that is assigned in slices into pieces, so that every assignment sets whole pieces. */
import { slice, type Signal } from './node.ts';
import type { Assignment, Block } from './scope.ts';

export interface Piece {
  readonly low: number;
  /** Stands for those bits while drivers are resolved, and never reaches the netlist. */
  readonly signal: Signal;
}

export function assignmentsIn(block: Block): Assignment[] {
  return block.flatMap((statement) =>
    'arms' in statement ? statement.arms.flatMap((arm) => assignmentsIn(arm.block)) : statement,
  );
}

export function piecesIn(block: Block): Map<Signal, Piece[]> {
  const cuts = new Map<Signal, Set<number>>();
  for (const { target, low, value } of assignmentsIn(block)) {
    if (low === undefined) continue;
    cuts.set(target, (cuts.get(target) ?? new Set([0, target.width])).add(low).add(low + value.width));
  }
  const piecesOf = (signal: Signal, bounds: readonly number[]): Piece[] =>
    bounds.slice(1).map((end, index) => {
      const low = bounds[index];
      const bits = end - low === 1 ? `${low}` : `${end - 1}:${low}`;
      return { low, signal: { ...signal, name: `${signal.name}[${bits}]`, width: end - low } };
    });
  return new Map(
    [...cuts].map(([signal, bounds]) => [
      signal,
      piecesOf(
        signal,
        [...bounds].sort((a, b) => a - b),
      ),
    ]),
  );
}

export function inPieces(block: Block, pieces: ReadonlyMap<Signal, readonly Piece[]>): Block {
  return block.flatMap((statement): Block => {
    if ('arms' in statement) {
      const arms = statement.arms.map((arm) => ({ ...arm, block: inPieces(arm.block, pieces) }));
      return [{ ...statement, arms }];
    }
    const { target, low = 0, value, site } = statement;
    const covered = pieces.get(target)?.filter((piece) => piece.low >= low && piece.low < low + value.width);
    return (
      covered?.map(({ signal, low: from }) => ({
        target: signal,
        value: slice(value, from - low, signal.width),
        site,
      })) ?? [statement]
    );
  });
}
