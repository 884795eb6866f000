/** The end of a co-simulation: the table and the verdict, as text or JSON, and as JUnit and Markdown files. */
import type { Check } from '../../../host/verify/checks.ts';
import { type CoverageReport, describeCoverage } from '../../../host/verify/coverage/report.ts';
import type { ExerciseRun } from '../../../host/verify/protocol/runExercises.ts';
import { markdownOf } from '../../../host/verify/reports/markdown.ts';
import type { Tally } from '../../../host/verify/tally.ts';
import { counted, grouped } from '../../../platform/wording/numbers.ts';
import { describeRun, printWorkers, type RunSetting } from '../clusterSession.ts';
import { describeSkipped } from '../collections.ts';
import { describeChecked, propertiesOf } from '../output/checkedVerilog.ts';
import { describeTime, optional, warnOfOverflow } from '../output/figures.ts';
import { printJson } from '../output/json.ts';
import { formatTable, left, right } from '../output/table.ts';
import type { Timing } from '../session.ts';
import type { Findings } from './cosimFindings.ts';
import type { Cosim } from './cosimRig.ts';

export interface Result {
  readonly setting: RunSetting;
  readonly timing: Timing;
  readonly positions: number;
  readonly tally: Tally;
  readonly exercises?: ExerciseRun;
  readonly findings: Findings;
  readonly coverage?: CoverageReport;
  /** It did not answer hello. */
  readonly isDead?: boolean;
}

const SUBJECTS: Record<
  Check,
  { readonly unit: string; readonly units?: string; what(depth: string): string }
> = {
  moves: { unit: 'move', what: () => 'the legal moves, in order' },
  eval: { unit: 'term', what: () => 'score, phase and each term' },
  search: { unit: 'node', what: (depth) => `score, move and nodes${depth}` },
  perft: { unit: 'leaf', units: 'leaves', what: (depth) => `the count of leaves${depth}` },
  game: { unit: 'node', what: (depth) => `each search of a game${depth}` },
  query: { unit: 'query', units: 'queries', what: () => 'attackers and targets, with filters' },
};

const COLUMNS = [left('check'), left('compares'), right('equal'), right('covering'), right('cycles')];

export function titleOf(setting: RunSetting): string {
  return `Co-simulation of ${describeRun(setting)} against the software model`;
}

function protocolTotals({ verdicts }: ExerciseRun): Record<'exercises' | 'compared' | 'mismatches', number> {
  return {
    exercises: verdicts.length,
    compared: verdicts.flatMap(({ exercise }) => exercise.steps).flatMap(({ replies }) => replies).length,
    mismatches: verdicts.filter(({ differences }) => differences.length > 0).length,
  };
}

function rowsOf({ options, plan }: Cosim, { tally, positions, exercises }: Result): string[][] {
  // Most searches of the built-in suite have depths of their own.
  const depth = plan.isSuite ? '' : ` at depth ${options.depth}`;
  const share = (mismatches: number, all: number): string =>
    `${grouped(all - mismatches)} of ${grouped(all)}`;
  const rows = [...tally.byCheck].map(([check, { compared, mismatches, cycles }]) => [
    check,
    SUBJECTS[check].what(depth),
    share(mismatches, positions),
    counted(compared, SUBJECTS[check].unit, SUBJECTS[check].units),
    optional(cycles),
  ]);
  if (!exercises) return rows;
  const { compared, mismatches, exercises: all } = protocolTotals(exercises);
  const what = 'polls, refusals, aborts and stalls';
  return [
    ...rows,
    ['protocol', what, share(mismatches, all), counted(compared, 'reply', 'replies'), optional(null)],
  ];
}

function verdictOf({
  setting,
  positions,
  exercises,
  findings,
  isDead,
}: Result): [word: 'PASS' | 'FAIL' | null, sentence: string] {
  if (isDead) return ['FAIL', `The core on ${setting.device} does not answer, so no more was tried.`];
  const { exercises: played = 0, mismatches: misplayed = 0 } = exercises ? protocolTotals(exercises) : {};
  const parts = [
    { all: positions, noun: 'position', wrong: findings.failures.count - misplayed },
    { all: played, noun: 'protocol exercise', wrong: misplayed },
  ].filter(({ all }) => all > 0);
  const shares = parts.map(({ all, noun, wrong }) => `${grouped(wrong)} of ${counted(all, noun)}`);
  if (findings.failures.count > 0)
    return ['FAIL', `The core differs from the model on ${shares.join(' and ')}.`];
  const whole = parts.map(({ all, noun }) => counted(all, noun)).join(' and ');
  if (setting.device === 'model')
    return [null, `No hardware was checked: the model ran against itself on ${whole}.`];
  return ['PASS', `The Verilog equals the software model on ${whole}, with no mismatch.`];
}

function writeFiles(cosim: Cosim, result: Result): void {
  const {
    files,
    plan,
    subject: { checked },
  } = cosim;
  const { findings, coverage, setting, timing } = result;
  const title = titleOf(setting);
  const skipped = plan.skipped();
  files.junit?.write(findings.junit.xml(title, timing.seconds, propertiesOf(checked), skipped));
  const summary = {
    title,
    verdict: [...verdictOf(result), ...describeSkipped(skipped)].join(' ').trim(),
    table: [COLUMNS.map((column) => column.title), ...rowsOf(cosim, result)],
    sections: [
      ...(checked ? [{ heading: 'Verilog', lines: describeChecked(checked) }] : []),
      ...(coverage ? [{ heading: 'Coverage', lines: describeCoverage(coverage) }] : []),
      ...findings.first.map(({ heading, lines }) => ({ heading: `Mismatch: ${heading}`, lines })),
    ],
  };
  files.summary?.write(markdownOf(summary));
}

function cyclesOf({ tally, isDead }: Result): number | null {
  return isDead ? 0 : tally.cycles;
}

function printText(cosim: Cosim, result: Result): void {
  const { terminal } = cosim;
  const [word, sentence] = verdictOf(result);
  const cycles = cyclesOf(result);
  if (!result.isDead) {
    terminal.printTable(formatTable(COLUMNS, rowsOf(cosim, result)));
    if (result.coverage) terminal.print('', ...describeCoverage(result.coverage));
    terminal.print('', `Ran ${cycles === null ? 'in ' : ''}${describeTime(cycles, result.timing)}.`);
  }
  printWorkers(terminal, result.setting);
  terminal.print(...describeSkipped(cosim.plan.skipped()));
  terminal.print(word ? `${terminal.paint(word === 'PASS' ? 'green' : 'red', word)} ${sentence}` : sentence);
}

export async function report(cosim: Cosim, result: Result): Promise<void> {
  const { options, terminal } = cosim;
  const { setting, positions, tally, exercises, timing, coverage, findings } = result;
  warnOfOverflow(tally.cycles, terminal);
  // A file that cannot be written must neither hide the text nor follow half a JSON report.
  if (!options.json) printText(cosim, result);
  writeFiles(cosim, result);
  if (!options.json) return;
  await printJson(terminal, {
    ...setting,
    ...(cosim.subject.checked ?? { top: null, files: [], uncheckedFiles: [] }),
    gates: options.gates,
    depth: options.depth,
    positions,
    skipped: cosim.plan.skipped(),
    mismatches: findings.failures.count,
    checks: { ...Object.fromEntries(tally.byCheck), protocol: exercises && protocolTotals(exercises) },
    cycles: cyclesOf(result),
    ...timing,
    coverage,
    failures: findings.failures.list,
    explanations: findings.explanations,
  });
}
