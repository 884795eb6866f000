/** A request as the search sees it, and its outcome. */
import { Bool, Enum, Struct, UInt, type Shape, type ValueOf } from '../../compiler/hdl/index.ts';
import { STATUSES } from '../protocol/codes.ts';
import { Score } from './chess.ts';
import { Ply, ShortMove } from './moves.ts';

/** The sizes that the search and the link must agree on. */
export interface Sizes {
  readonly stackPlies: number;
  readonly counterBits: number;
}

export const Status = Enum('Status', STATUSES);
export type Status = ValueOf<typeof Status>;

export const JobKind = Enum('Job', ['moves', 'evaluate', 'perft', 'search']);

/** The halfmove clock, from 0 to 101. */
export const Clock = UInt(7);
export const FIFTY_MOVES = 100;

const fixedFields = {
  kind: JobKind,
  keepTables: Bool,
  clock: Clock,
  rootPly: UInt(8),
  alpha: Score,
  beta: Score,
};

export type Job = Struct<
  typeof fixedFields & { depth: Shape<UInt>; limited: Shape<Bool>; nodeLimit: Shape<UInt> }
>;
export function Job({ stackPlies, counterBits }: Sizes): Shape<Job> {
  return Struct({ ...fixedFields, depth: Ply(stackPlies), limited: Bool, nodeLimit: UInt(counterBits) });
}

export const Outcome = Struct({ status: Status, score: Score, bestMove: ShortMove });

export type Counts = Struct<Record<'nodes' | 'movesMade' | 'cycles', Shape<UInt>>>;
export function Counts({ counterBits }: Sizes): Shape<Counts> {
  return Struct({ nodes: UInt(counterBits), movesMade: UInt(counterBits), cycles: UInt(counterBits) });
}
