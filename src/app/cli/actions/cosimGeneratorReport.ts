/** What a check of a generator finds, in bounded memory: as text or JSON, and as JUnit and Markdown files. */
import { type Difference, indented } from '../../../host/verify/failure.ts';
import type { Listing } from '../../../host/verify/generator/bench.ts';
import { EventCoverage } from '../../../host/verify/generator/events.ts';
import type { Ruling } from '../../../host/verify/generator/judge.ts';
import { JunitReport } from '../../../host/verify/reports/junit.ts';
import { markdownOf } from '../../../host/verify/reports/markdown.ts';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import { counted, grouped } from '../../../platform/wording/numbers.ts';
import { describeSkipped } from '../collections.ts';
import type { Outcome } from '../command.ts';
import type { RunningGenerator } from '../generatorSession.ts';
import { checkedOf, describeChecked, propertiesOf } from '../output/checkedVerilog.ts';
import { Failures } from '../output/failures.ts';
import { printJson } from '../output/json.ts';
import { formatTable, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';
import type { CosimFiles } from './cosimFiles.ts';
import { nameOf } from './cosimFindings.ts';
import type { CosimOptions } from './cosimInputs.ts';

const COLUMNS = [
  left('compares'),
  right('equal'),
  right('moves'),
  right('cycles a position'),
  right('cycles a move'),
];
const SUBJECTS = {
  legal: 'the legal moves',
  'pseudo-legal': 'the legal moves, and maybe pseudo-legal ones',
  ordered: 'the legal moves, in order',
};

const ratio = (cycles: number, count: number): number | null =>
  count === 0 ? null : Math.round((100 * cycles) / count) / 100;

export class GeneratorReport {
  private readonly failures: Failures;
  private readonly junit = new JunitReport();
  private readonly events = new EventCoverage();
  private readonly explained: { heading: string; lines: readonly string[]; json: object }[] = [];
  /** `ended`, `moves` and `cycles` leave out the lists that had no end. */
  private readonly totals = { positions: 0, ended: 0, moves: 0, cycles: 0 };
  private readonly startedAt = performance.now();
  private seconds = 0;

  constructor(
    private readonly options: CosimOptions,
    private readonly terminal: Terminal,
    private readonly generator: RunningGenerator,
  ) {
    this.failures = new Failures(terminal, options.json ?? false);
    if (!options.json)
      terminal.print(terminal.paint('bold', this.title), ...describeChecked(checkedOf(generator.rtl)), '');
  }

  private get title(): string {
    return `Co-simulation of ${this.generator.rtl.top} on ${this.generator.simulator} against the rules of chess`;
  }

  /** `lines` describe a failure, and may grow until the end. */
  add(
    record: PositionRecord,
    ruling: Ruling,
    listing: Listing,
    differences: readonly Difference[],
    lines: readonly string[],
  ): void {
    const { totals } = this;
    totals.positions++;
    if (listing.fault === undefined) {
      totals.ended++;
      totals.moves += listing.entries.length;
      totals.cycles += listing.cycles;
    }
    this.events.add(ruling);
    const failure = differences.length > 0 ? { message: differences[0].message, lines } : undefined;
    if (failure) this.failures.add(record, differences);
    this.junit.add(failure !== undefined, () => ({ group: 'positions', name: nameOf(record), failure }));
  }

  endRun(): void {
    this.seconds = Math.round(performance.now() - this.startedAt) / 1000;
    if (!this.options.json) this.failures.printRemainder();
  }

  addExplanation(
    heading: string,
    allLines: readonly string[],
    { lines, json }: { lines: readonly string[]; json: object },
  ): void {
    this.explained.push({ heading, lines: allLines, json });
    if (!this.options.json)
      this.terminal.print(`${this.terminal.paint('yellow', 'EXPLAINED')} ${heading}`, ...indented(lines), '');
  }

  async finish(files: CosimFiles, skipped: number): Promise<Outcome> {
    const { options, terminal, generator, seconds, title } = this;
    const { positions, ended, moves, cycles } = this.totals;
    const [mismatches, checked, events] = [
      this.failures.count,
      checkedOf(generator.rtl),
      this.events.report(),
    ];
    const rates = { cyclesPerPosition: ratio(cycles, ended), cyclesPerMove: ratio(cycles, moves) };
    const equal = `${grouped(positions - mismatches)} of ${grouped(positions)}`;
    const row = [
      SUBJECTS[generator.standard.mode],
      equal,
      grouped(moves),
      ...Object.values(rates).map((rate) => rate?.toFixed(1) ?? '-'),
    ];
    const coverage = [
      `Coverage: ${events.reached} of ${events.total} chess events.`,
      ...(options.coverage ? events.unreached.map(({ name }) => `  unreached chess event: ${name}`) : []),
    ];
    const [word, sentence] =
      mismatches > 0
        ? [
            'FAIL',
            `The generator breaks the rules on ${grouped(mismatches)} of ${counted(positions, 'position')}.`,
          ]
        : ['PASS', `The generator follows the rules on ${counted(positions, 'position')}, with no mismatch.`];
    if (!options.json) {
      terminal.printTable(formatTable(COLUMNS, [row]));
      terminal.print(
        '',
        ...coverage,
        `Ran ${counted(cycles, 'cycle')} in ${seconds.toFixed(2)} s.`,
        ...describeSkipped(skipped),
      );
      terminal.print(`${terminal.paint(mismatches > 0 ? 'red' : 'green', word)} ${sentence}`);
    }
    files.junit?.write(this.junit.xml(title, seconds, propertiesOf(checked), skipped));
    const sections = [
      { heading: 'Verilog', lines: describeChecked(checked) },
      { heading: 'Coverage', lines: coverage },
      ...this.explained.map(({ heading, lines }) => ({ heading: `Mismatch: ${heading}`, lines })),
    ];
    const verdict = [word, sentence, ...describeSkipped(skipped)].join(' ');
    files.summary?.write(
      markdownOf({ title, verdict, table: [COLUMNS.map((column) => column.title), row], sections }),
    );
    if (options.json) {
      await printJson(terminal, {
        ...{ part: 'generator', device: generator.simulator, mode: generator.standard.mode, ...checked },
        ...{ positions, skipped, mismatches, moves, cycles, ...rates, seconds, coverage: { events } },
        failures: this.failures.list,
        explanations: this.explained.map(({ json }) => json),
      });
    }
    return mismatches > 0 ? 'failed' : 'passed';
  }
}
