import { addEffort } from '../../../host/verify/cosim.ts';
import { identityOf } from '../../../host/verify/failure.ts';
import { checkPerft, type PerftGoal, type PerftVerdict, sharedPlies } from '../../../host/verify/perft.ts';
import { perftCountsOf } from '../../../machine/chess/epd.ts';
import { uciToSan } from '../../../machine/chess/san.ts';
import { InputError } from '../../../platform/errors.ts';
import { mapInOrder } from '../../../platform/inOrder.ts';
import { counted, grouped } from '../../../platform/wording/numbers.ts';
import { describeRun, printWorkers, withSessionOrCluster } from '../clusterSession.ts';
import { describeSkipped } from '../collections.ts';
import type { DeviceOptions, Outcome, PositionOptions } from '../command.ts';
import { eachResult } from '../eachResult.ts';
import { type GeneratorFlags, namesGenerator } from '../generatorFlags.ts';
import type { NatsFlags } from '../natsFlags.ts';
import { Failures } from '../output/failures.ts';
import { describeSpeed, labelOf, warnOfOverflow } from '../output/figures.ts';
import { JsonList, printJson } from '../output/json.ts';
import { formatRow, formatTitles, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';
import { positionsOrStart } from '../positions.ts';
import type { Timing } from '../session.ts';

export interface PerftOptions extends DeviceOptions, GeneratorFlags, NatsFlags, PositionOptions {
  readonly depth?: number;
  readonly maxLeaves?: number;
  readonly divide?: boolean;
}

const TYPICAL_MOVES = 32;
const ENOUGH_POSITIONS = 32;
const COLUMNS = [right('depth'), right('leaves', 15), left('check', 17), left('position')];
const ORACLES = { published: 'the published count', model: "the model's count" } as const;

class Totals {
  leaves = 0;
  cycles: number | null = null;
  readonly checked = { published: 0, model: 0, nothing: 0 };

  add({ leaves, cycles, checkedAgainst }: PerftVerdict): void {
    this.leaves += leaves;
    this.cycles = addEffort(this.cycles, cycles);
    this.checked[checkedAgainst ?? 'nothing']++;
  }
}

function goalOf({ depth, maxLeaves }: PerftOptions): PerftGoal {
  if (depth !== undefined) return { depth };
  if (maxLeaves !== undefined) return { maxLeaves };
  throw new InputError('perft needs --depth N or --max-leaves N.');
}

/** How many plies of each count may be cut into jobs of their own: none if there are positions enough. */
function pliesToShare(goal: PerftGoal, positions: number | null): number {
  if (positions === null || positions >= ENOUGH_POSITIONS) return 0;
  return sharedPlies(
    'depth' in goal ? goal.depth : Math.round(Math.log(goal.maxLeaves) / Math.log(TYPICAL_MOVES)),
  );
}

function mismatchOf({ depth, leaves, expected, checkedAgainst }: PerftVerdict): string | null {
  if (expected === null || checkedAgainst === null || leaves === expected) return null;
  return `depth ${depth} has ${counted(leaves, 'leaf', 'leaves')}, but ${ORACLES[checkedAgainst]} is ${grouped(expected)}`;
}

function rowsOf(verdict: PerftVerdict, divide: boolean): string[] {
  const { record, depth, leaves, expected, checkedAgainst, branches } = verdict;
  const check =
    checkedAgainst === null ? 'unchecked' : `${leaves === expected ? '=' : 'DIFFERS:'} ${checkedAgainst}`;
  const branchRows = [...(divide ? (branches ?? []) : [])].map(([move, count]) =>
    formatRow(COLUMNS, ['', grouped(count), `${move.padEnd(6)} ${uciToSan(record.position, move)}`, '']),
  );
  return [...branchRows, formatRow(COLUMNS, [String(depth), grouped(leaves), check, labelOf(record)])];
}

function jsonOf(verdict: PerftVerdict, divide: boolean): object {
  const { record, depth, leaves, expected, checkedAgainst, cycles, branches } = verdict;
  const moves = divide ? Object.fromEntries(branches ?? []) : undefined;
  return { ...identityOf(record), depth, leaves, expected, checkedAgainst, cycles, divide: moves };
}

function printSummary(terminal: Terminal, totals: Totals, mismatches: number, timing: Timing): void {
  const { leaves, cycles, checked } = totals;
  const { published, model, nothing } = checked;
  const speed = describeSpeed(cycles, timing, leaves, 'leaves');
  terminal.print(
    `${counted(published + model + nothing, 'position')}, ${counted(leaves, 'leaf', 'leaves')}; ${speed}.`,
  );
  if (nothing > 0) {
    terminal.print(
      `${grouped(nothing)} not checked: there is no published count, and the model cannot check itself.`,
    );
  }
  if (published + model === 0) return;
  const verdict =
    mismatches > 0
      ? `${terminal.paint('red', 'FAIL')} ${counted(mismatches, 'mismatch', 'mismatches')}`
      : `${terminal.paint('green', 'PASS')} No mismatch`;
  terminal.print(
    `${verdict}: ${grouped(published)} checked against published counts, ${grouped(model)} against the model.`,
  );
}

type SessionUse = Parameters<typeof withSessionOrCluster>[3];

async function withCounter(
  options: PerftOptions,
  jobs: number | null,
  terminal: Terminal,
  use: SessionUse,
): Promise<Outcome> {
  if (!namesGenerator(options))
    return withSessionOrCluster(options, { jobs, depth: options.depth ?? 0 }, terminal, use);
  const { refuseForGenerator, withGeneratorSession } = await import('../generatorSession.ts');
  refuseForGenerator(options, 'nats', 'lanes', 'baud');
  return withGeneratorSession(options, terminal, use);
}

export async function run(options: PerftOptions, terminal: Terminal): Promise<Outcome> {
  const { json = false, divide = false } = options;
  const goal = goalOf(options);
  const { records, count, skipped } = await positionsOrStart(options, terminal, perftCountsOf);
  const plies = pliesToShare(goal, count);
  const jobs = count && count * TYPICAL_MOVES ** Math.max(plies, Number(divide && options.depth !== 1));
  return withCounter(options, jobs, terminal, async (session) => {
    const { device, model, setting } = session;
    const [results, totals, failures] = [new JsonList(), new Totals(), new Failures(terminal, json)];
    if (!json) {
      terminal.printHeading(`Perft by ${describeRun(setting)}`);
      terminal.printTable([formatTitles(COLUMNS)]);
    }
    const cores = device === model ? 1 : device.hello.cores;
    const isParallel = setting.workers !== undefined || setting.lanes * setting.threads * cores > 1;
    // On this one machine the model would take longer to repeat the count than the workers to make it.
    const isModelled = setting.workers?.some((worker) => worker.device === 'model');
    const setup = {
      device,
      model: isModelled ? device : model,
      goal,
      divide,
      share: plies > 0 && isParallel,
    };
    const verdicts = mapInOrder(records, device.capacity, (record) => checkPerft(setup, record));
    const positions = await eachResult(terminal, { label: 'Counting', total: count }, verdicts, (verdict) => {
      totals.add(verdict);
      if (json) results.add(jsonOf(verdict, divide));
      else terminal.print(...rowsOf(verdict, divide));
      const message = mismatchOf(verdict);
      if (message) failures.add(verdict.record, [{ check: 'perft', message }]);
    });
    const [timing, mismatches] = [session.timing(), failures.count];
    warnOfOverflow(totals.cycles, terminal);
    if (json) {
      const { leaves, cycles, checked: checkedAgainst } = totals;
      const figures = {
        positions,
        skipped: skipped(),
        mismatches,
        checkedAgainst,
        leaves,
        cycles,
        ...timing,
      };
      await printJson(terminal, { ...setting, ...figures, failures: failures.list, results });
    } else {
      terminal.print('', ...describeSkipped(skipped()));
      failures.printRemainder();
      printWorkers(terminal, setting);
      printSummary(terminal, totals, mismatches, timing);
    }
    return mismatches > 0 ? 'failed' : 'passed';
  });
}
