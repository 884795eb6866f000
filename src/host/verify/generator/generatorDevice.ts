/** A generator as a device that lists moves and counts leaves. The host makes the moves. */
import { formatFen } from '../../../machine/chess/fen.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { play } from '../../../machine/chess/rules.ts';
import type { Job, ResultOf } from '../../../machine/protocol/jobs.ts';
import { ToolError } from '../../../platform/errors.ts';
import type { Device } from '../../device/device.ts';
import type { Entry, GeneratorBench } from './bench.ts';
import { nameOf, offered, rulingOn } from './judge.ts';
import type { MoveMode } from './modes.ts';

/** Its hello is the model's, which says how deep a count may go. */
export function generatorDevice(
  name: string,
  bench: GeneratorBench,
  mode: MoveMode,
  { hello }: Device,
): Device {
  let cycles = 0;
  const movesOf = (position: Position): readonly Entry[] => {
    const listing = bench.list(position);
    if (listing.fault !== undefined) throw new ToolError(`In ${formatFen(position)}, ${listing.fault}.`);
    cycles += listing.cycles;
    if (mode !== 'pseudo-legal') return offered(listing, mode);
    const { refused } = rulingOn(position);
    return listing.entries.filter((entry) => !refused.has(nameOf(entry)));
  };
  /** A move that the rules do not have counts as one leaf. */
  const leavesOf = (position: Position, depth: number): number => {
    if (depth === 0) return 1;
    const moves = movesOf(position);
    if (depth === 1) return moves.length;
    const { legal } = rulingOn(position);
    return moves.reduce(
      (sum, move) => sum + (legal.has(nameOf(move)) ? leavesOf(play(position, move), depth - 1) : 1),
      0,
    );
  };
  const resultOf = (job: Job): object => {
    if (job.kind === 'moves') return { moves: movesOf(job.position).map(nameOf) };
    if (job.kind === 'perft') return { leaves: leavesOf(job.position, job.depth) };
    throw new ToolError(`A generator cannot ${job.kind}.`);
  };
  return {
    name,
    hello,
    capacity: 1,
    run<J extends Job>(job: J): Promise<ResultOf<J>> {
      const before = cycles;
      return Promise.resolve({ ...resultOf(job), status: 'done', cycles: cycles - before } as ResultOf<J>);
    },
    elapsedCycles: () => cycles,
    close: () => Promise.resolve(bench.kernel.close()),
  };
}
