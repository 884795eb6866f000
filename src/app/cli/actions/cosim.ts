import { CoreFault } from '../../../host/device/coreFault.ts';
import { type Check, CHECKS } from '../../../host/verify/checks.ts';
import { cosimulate } from '../../../host/verify/cosim.ts';
import { describeFault } from '../../../host/verify/differences.ts';
import { differencesOf } from '../../../host/verify/failure.ts';
import { RANDOM_BACK_PRESSURE } from '../../../host/verify/randomCases.ts';
import { Tally } from '../../../host/verify/tally.ts';
import { counted, grouped } from '../../../host/verify/wording.ts';
import type { DeviceOptions, Outcome } from '../command.ts';
import { eachResult } from '../eachResult.ts';
import { Failures } from '../output/failures.ts';
import { describeTime, optional } from '../output/figures.ts';
import { printJson } from '../output/json.ts';
import { formatTable, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';
import type { Positions } from '../positions.ts';
import { describeSetting, type Session, withSession } from '../session.ts';
import { type CosimPositionOptions, cosimPositions, cosimSubject, type RtlOptions } from './cosimInputs.ts';

export interface CosimOptions extends DeviceOptions, CosimPositionOptions, RtlOptions {
  readonly depth: number;
  readonly nodes?: number;
  readonly check?: readonly Check[];
}

const SUBJECTS: Record<Check, { readonly unit: string; what(depth: number): string }> = {
  moves: { unit: 'move', what: () => 'the legal moves, in order' },
  eval: { unit: 'term', what: () => 'score, phase and each term' },
  search: { unit: 'node', what: (depth) => `score, move and nodes at depth ${depth}` },
};

function printIntroduction(
  options: CosimOptions,
  { setting }: Session,
  isSuite: boolean,
  terminal: Terminal,
): void {
  terminal.print(
    terminal.paint('bold', `Co-simulation of ${describeSetting(setting)} against the software model`),
  );
  if (options.rtl !== undefined) terminal.print(`Verilog:   ${options.rtl}`);
  if (isSuite) terminal.print('Positions: the built-in suite of openings, endings and special rules');
  terminal.print('');
}

function tableOf({ byCheck }: Tally, positions: number, depth: number): string[] {
  const rows = [...byCheck].map(([check, { compared, mismatches, cycles }]) => [
    check,
    SUBJECTS[check].what(depth),
    `${grouped(positions - mismatches)} of ${grouped(positions)}`,
    counted(compared, SUBJECTS[check].unit),
    optional(cycles),
  ]);
  return formatTable(
    [left('check'), left('compares'), right('equal'), right('covering'), right('cycles')],
    rows,
  );
}

function verdictOf(
  { device, model }: Session,
  positions: number,
  mismatches: number,
  terminal: Terminal,
): string {
  const all = counted(positions, 'position');
  if (mismatches > 0)
    return `${terminal.paint('red', 'FAIL')} The core differs from the model on ${grouped(mismatches)} of ${all}.`;
  if (device === model) return `No hardware was checked: the model ran against itself on ${all}.`;
  return `${terminal.paint('green', 'PASS')} The Verilog equals the software model on ${all}, with no mismatch.`;
}

async function compare(
  options: CosimOptions,
  session: Session,
  { records, count }: Positions,
  terminal: Terminal,
): Promise<Outcome> {
  const { depth, nodes: nodeLimit, check: checks = CHECKS, json = false } = options;
  const { design, device, model, setting } = session;
  const [tally, failures] = [new Tally(), new Failures(terminal, json)];
  const termNames = design.terms.map(({ name }) => name);
  const verdicts = cosimulate({ device, model, termNames, checks, depth, nodeLimit }, records);
  const positions = await eachResult(terminal, { label: 'Comparing', total: count }, verdicts, (verdict) => {
    tally.add(verdict);
    const differences = differencesOf(verdict);
    if (differences.length > 0) failures.add(verdict.record, differences);
  });
  const [timing, mismatches, { cycles }] = [session.timing(), failures.count, tally];
  if (json) {
    const figures = {
      depth,
      positions,
      mismatches,
      checks: Object.fromEntries(tally.byCheck),
      cycles,
      ...timing,
    };
    await printJson(terminal, { ...setting, ...figures, failures: failures.list });
  } else {
    failures.printRemainder();
    terminal.printTable(tableOf(tally, positions, depth));
    terminal.print(
      '',
      `Ran ${cycles === null ? 'in ' : ''}${describeTime(cycles, timing)}.`,
      verdictOf(session, positions, mismatches, terminal),
    );
  }
  return mismatches > 0 ? 'failed' : 'passed';
}

/** A core that cannot even say hello fails on the first position, and there is no use in trying more. */
async function reportDeadCore(
  options: CosimOptions,
  fault: CoreFault,
  { records }: Positions,
  terminal: Terminal,
): Promise<Outcome> {
  const failures = new Failures(terminal, options.json ?? false);
  for await (const record of records) {
    failures.add(record, [{ check: 'hello', message: describeFault(fault) }]);
    break;
  }
  const { device } = options;
  if (options.json) {
    await printJson(terminal, {
      device,
      positions: 1,
      mismatches: 1,
      cycles: 0,
      seconds: 0,
      failures: failures.list,
    });
  } else {
    terminal.print(
      `${terminal.paint('red', 'FAIL')} The core on ${device} does not answer, so no more was tried.`,
    );
  }
  return 'failed';
}

export async function run(options: CosimOptions, terminal: Terminal): Promise<Outcome> {
  const { design, rtl } = cosimSubject(options);
  const positions = await cosimPositions(options, terminal);
  const depth = (options.check ?? CHECKS).includes('search') ? options.depth : undefined;
  const backPressure = options.random === undefined ? 0 : RANDOM_BACK_PRESSURE;
  const work = { jobs: positions.count, depth, rtl, backPressure, seed: options.seed };
  try {
    return await withSession({ ...options, design }, work, terminal, (session) => {
      if (session.device === session.model) terminal.warn('--device model compares the model with itself.');
      if (!options.json) printIntroduction(options, session, positions.isSuite, terminal);
      return compare(options, session, positions, terminal);
    });
  } catch (error) {
    if (error instanceof CoreFault) return reportDeadCore(options, error, positions, terminal);
    throw error;
  }
}
