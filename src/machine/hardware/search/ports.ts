/** What passes between the link and a searcher. */
import { Bool, Stream, Struct, UInt, Vec, type Shape } from '../../../compiler/hdl/index.ts';
import { Load, ShortMove, TermValue } from '../../parts/shapes.ts';
import { Counts, Job, Outcome, type Sizes } from '../../parts/job.ts';

/** Load the position, then pulse `start`. `job` must hold still until the searcher is no longer busy. */
export type Command = Struct<{ load: typeof Load; job: Shape<Job>; start: Shape<Bool>; abort: Shape<Bool> }>;
export function Command(sizes: Sizes): Shape<Command> {
  return Struct({ load: Load, job: Job(sizes), start: Bool, abort: Bool });
}

const fixedFields = { busy: Bool, outcome: Outcome, listed: Stream(ShortMove), phase: UInt(8) };

/** Once the searcher is no longer busy, this holds until the next position starts to load. */
export type Report = Struct<typeof fixedFields & { counts: Shape<Counts>; terms: Shape<Vec<TermValue>> }>;
export function Report(sizes: Sizes, termCount: number): Shape<Report> {
  return Struct({ ...fixedFields, counts: Counts(sizes), terms: Vec(termCount, TermValue) });
}
