/** What passes between the link and a searcher. */
import { Bool, Stream, Struct, UInt, Vec, type Shape } from '../../../compiler/hdl/index.ts';
import { asksFor, type SearchOptions } from '../../options/options.ts';
import { Counts, Job, Outcome, type Sizes } from '../../signals/job.ts';
import { LOAD_FIELDS, ShortMove, TermValue } from '../../signals/moves.ts';
import { History } from '../board/history.ts';

export type Loading = Struct<typeof LOAD_FIELDS & { history?: typeof History }>;

/** A position as it arrives, and if an option asks for it the game's history after it. */
export function Loading(search: SearchOptions): Shape<Loading> {
  return Struct({ ...LOAD_FIELDS, ...(asksFor(search, 'history') && { history: History }) });
}

/** Load the position, then pulse `start`. `job` must hold still until the searcher is no longer busy. */
export type Command = Struct<{
  load: Shape<Loading>;
  job: Shape<Job>;
  start: Shape<Bool>;
  abort: Shape<Bool>;
}>;
export function Command(sizes: Sizes & SearchOptions): Shape<Command> {
  return Struct({ load: Loading(sizes), job: Job(sizes), start: Bool, abort: Bool });
}

const fixedFields = { busy: Bool, outcome: Outcome, listed: Stream(ShortMove), phase: UInt(8) };

/** Once the searcher is no longer busy, this holds until the next position starts to load. */
export type Report = Struct<typeof fixedFields & { counts: Shape<Counts>; terms: Shape<Vec<TermValue>> }>;
export function Report(sizes: Sizes, termCount: number): Shape<Report> {
  return Struct({ ...fixedFields, counts: Counts(sizes), terms: Vec(termCount, TermValue) });
}
