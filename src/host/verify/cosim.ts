/** Co-simulation: the same jobs on a device and on the model, with every answer compared. */
import type { Position } from '../../machine/chess/position.ts';
import type { PositionRecord } from '../../machine/chess/records.ts';
import type { Job, ResultOf } from '../../machine/protocol/jobs.ts';
import { CoreFault } from '../device/coreFault.ts';
import type { Device } from '../device/device.ts';
import { describeFault, evaluationDifferences, moveDifferences, searchDifferences } from './differences.ts';
import { mapInOrder } from './inOrder.ts';
import type { Check } from './checks.ts';

export interface CosimSetup {
  readonly device: Device;
  readonly model: Device;
  /** The design's evaluation terms, in its order. */
  readonly termNames: readonly string[];
  readonly checks: readonly Check[];
  readonly depth: number;
  readonly nodeLimit?: number;
}

/** One check of one position. */
export interface Comparison {
  readonly check: Check;
  /** How much the model's answer holds: moves, terms or nodes. */
  readonly size: number;
  /** What the device spent; null on the model, and after a fault. */
  readonly cycles: number | null;
  /** Empty if the answers are equal. */
  readonly differences: readonly string[];
}

export interface Verdict {
  readonly record: PositionRecord;
  readonly comparisons: readonly Comparison[];
}

/** A node averages under 10 cycles, but one whose moves are mostly illegal costs hundreds. */
const BUDGET = { base: 20_000, perNode: 100 };

/** The cycles after which a core is taken to hang, on a job of this many moves, terms or nodes. */
export function cycleBudget(size: number): number {
  return BUDGET.base + BUDGET.perNode * size;
}

interface Question<J extends Job> {
  readonly check: Check;
  readonly job: J;
  size(result: ResultOf<J>): number;
  differences(expected: ResultOf<J>, actual: ResultOf<J>): string[];
}

async function ask<J extends Job>({ device, model }: CosimSetup, question: Question<J>): Promise<Comparison> {
  const { check, job } = question;
  const expected = await model.run(job);
  const size = question.size(expected);
  try {
    const actual = await device.run(job, { cycleBudget: cycleBudget(size) });
    return { check, size, cycles: actual.cycles, differences: question.differences(expected, actual) };
  } catch (error) {
    if (!(error instanceof CoreFault)) throw error;
    return { check, size, cycles: null, differences: [describeFault(error)] };
  }
}

const COMPARERS: Record<Check, (setup: CosimSetup, position: Position) => Promise<Comparison>> = {
  moves: (setup, position) =>
    ask(setup, {
      check: 'moves',
      job: { kind: 'moves', position },
      size: ({ moves }) => moves.length,
      differences: (expected, actual) => moveDifferences(position, expected.moves, actual.moves),
    }),
  eval: (setup, position) =>
    ask(setup, {
      check: 'eval',
      job: { kind: 'evaluate', position },
      size: ({ terms }) => terms.length,
      differences: (expected, actual) => evaluationDifferences(setup.termNames, expected, actual),
    }),
  search: (setup, position) =>
    ask(setup, {
      check: 'search',
      job: { kind: 'search', position, depth: setup.depth, nodeLimit: setup.nodeLimit },
      size: ({ nodes }) => nodes,
      differences: (expected, actual) => searchDifferences(position, expected, actual),
    }),
};

export async function compareOnPosition(setup: CosimSetup, record: PositionRecord): Promise<Verdict> {
  const comparisons = await Promise.all(
    setup.checks.map((check) => COMPARERS[check](setup, record.position)),
  );
  return { record, comparisons };
}

/** A verdict for each position, in their order. A core that hangs or talks nonsense is a difference like any other. */
export function cosimulate(
  setup: CosimSetup,
  records: AsyncIterable<PositionRecord> | Iterable<PositionRecord>,
): AsyncGenerator<Verdict> {
  const width = setup.device.capacity + setup.model.capacity;
  return mapInOrder(records, width, (record) => compareOnPosition(setup, record));
}
