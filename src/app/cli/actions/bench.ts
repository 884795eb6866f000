import { loadDesign } from '../../../host/device/designFile.ts';
import { checkServes } from '../../../host/device/serving.ts';
import { type Figures, measureFigures } from '../../../host/lab/bench/figures.ts';
import { type Part, PARTS } from '../../../host/lab/bench/parts.ts';
import { identityOf } from '../../../host/verify/failure.ts';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import { InputError } from '../../../platform/errors.ts';
import type { Outputs } from '../../../platform/outputs.ts';
import { markdownTable } from '../../../platform/wording/markdown.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import { describeSkipped } from '../collections.ts';
import type { GlobalOptions, Outcome, PositionOptions } from '../command.ts';
import { printJson } from '../output/json.ts';
import { claimSection } from '../output/pageSection.ts';
import { formatTable, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';
import { positionsOrStart } from '../positions.ts';
import { checkDepth } from '../session.ts';
import { describeComputer, type Table, tablesOf } from './benchTables.ts';

export interface BenchOptions extends GlobalOptions, PositionOptions {
  readonly depth: number;
  readonly openings?: string;
  readonly only?: readonly Part[];
  readonly stockfish: string;
  readonly markdown?: string;
}

/** They are held in memory, since each is searched several times. */
const MAX_POSITIONS = 100_000;
const NUMBER_COLUMNS = ['Measured', 'Ratio', 'Cycles a node'];

async function suiteOf(
  options: PositionOptions,
  terminal: Terminal,
): Promise<{ records: PositionRecord[]; skipped: number }> {
  const records: PositionRecord[] = [];
  const positions = await positionsOrStart(options, terminal);
  for await (const record of positions.records) {
    if (records.push(record) > MAX_POSITIONS)
      throw new InputError(`A benchmark takes at most ${counted(MAX_POSITIONS, 'position')}. Use --first.`);
  }
  return { records, skipped: positions.skipped() };
}

function jsonOf({ profile, ...figures }: Figures): object {
  const worst = profile && {
    ...identityOf(profile.worst.record),
    cyclesPerNode: profile.worst.cyclesPerNode,
  };
  return { ...figures, profile: profile && { ...profile, worst } };
}

function print([titles, ...rows]: Table, terminal: Terminal): void {
  terminal.print('');
  terminal.printTable(
    formatTable(
      titles.map((title) => (NUMBER_COLUMNS.includes(title) ? right(title) : left(title))),
      rows,
    ),
  );
}

export async function run(options: BenchOptions, terminal: Terminal, outputs: Outputs): Promise<Outcome> {
  const { depth, first, strict, stockfish, only: parts = PARTS, design: source = DEFAULT_PRESET } = options;
  if ((options.threads ?? 1) !== 1)
    throw new InputError('bench times one thread against one. Leave out --threads.');
  const design = await loadDesign(source);
  if (parts.some((part) => part !== 'area' && part !== 'board')) checkServes(design, 'search');
  checkDepth(design, depth);
  const fillPage = options.markdown === undefined ? null : claimSection(options.markdown, 'bench', outputs);
  const suite = await suiteOf(options, terminal);
  const second = options.openings
    ? await suiteOf({ files: [options.openings], first, strict }, terminal)
    : null;
  const [{ records }, openings] = [suite, (second ?? suite).records];
  const skipped = suite.skipped + (second?.skipped ?? 0);
  if (options.files.length === 0 && !options.fen)
    terminal.warn('The start position alone says little. The published figures are for wac.epd.');

  const figures = await measureFigures({
    ...{ design, source, parts, records, depth, openings, stockfish },
    onProgress: (step) => terminal.progress.step(step),
    onWarning: (message) => terminal.warn(message),
  });
  terminal.progress.stop();
  const { name } = design.parameters;
  const heading = `${name}@${design.hash.slice(0, 8)}, over ${counted(records.length, 'position')} at depth ${depth}`;
  const [machine, tables] = [describeComputer(figures.machine), tablesOf(figures)];
  if (options.json) {
    await printJson(terminal, {
      design: name,
      positions: records.length,
      skipped,
      depth,
      ...jsonOf(figures),
    });
  } else {
    terminal.printHeading(`Benchmark of ${heading}`);
    terminal.print(machine, ...describeSkipped(skipped));
    for (const table of tables) print(table, terminal);
  }
  fillPage?.([`For ${heading}, on ${machine}`, ...tables.map(markdownTable)]);
  return 'passed';
}
