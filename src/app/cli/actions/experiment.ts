import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { isSerial } from '../../../host/device/openDevice.ts';
import {
  type CatalogueEntry,
  type ExperimentInput,
  EXPERIMENTS,
} from '../../../host/lab/experiments/catalogue.ts';
import { formatCsv } from '../../../host/lab/experiments/csv.ts';
import type { ExperimentSetup, Outline, Row } from '../../../host/lab/experiments/experiment.ts';
import { drawPlot } from '../../../host/lab/experiments/plot.ts';
import { Journal, stateKind } from '../../../host/lab/journal.ts';
import { type Identity, identityOf } from '../../../host/lab/match/identity.ts';
import type { DesignEntrant } from '../../../host/lab/players/openPlayer.ts';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import { InputError } from '../../../platform/errors.ts';
import { type OutputFile, type Outputs, textKind } from '../../../platform/outputs.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import { printable, quote } from '../../../platform/wording/printable.ts';
import { CollectionReader, describeSkipped } from '../collections.ts';
import type { Outcome, PositionOptions } from '../command.ts';
import type { OpeningOptions } from '../commands/matchOptions.ts';
import type { EngineFlags } from '../engineSetup.ts';
import { printJson } from '../output/json.ts';
import { formatTable, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';
import { namedSources, openPositions } from '../positions.ts';
import { listenersFor, openingsFor, ourEntrant } from './matchPlan.ts';

export interface ExperimentOptions extends EngineFlags, PositionOptions, OpeningOptions {
  readonly out: string;
  readonly depths?: readonly number[];
  readonly games?: number;
  readonly only?: 'core' | 'host';
  readonly luts: boolean;
  readonly concurrency?: number;
}

/** Each game holds two engines, so more than this must be asked for. */
const MAX_DEFAULT_CONCURRENCY = 16;

function findExperiment(name: string | undefined): CatalogueEntry {
  const entry = EXPERIMENTS.find((candidate) => candidate.name === name);
  if (entry) return entry;
  const cause = name === undefined ? 'Name an experiment' : `There is no experiment ${quote(name)}. Name one`;
  throw new InputError(`${cause}: ${EXPERIMENTS.map((known) => known.name).join(' or ')}.`);
}

function checkInputs({ name, takes }: CatalogueEntry, options: ExperimentOptions): void {
  const inputs: readonly (readonly [ExperimentInput, string, unknown])[] = [
    ['depths', '--depths', options.depths],
    ['games', '--games', options.games],
    ['searches', '--only', options.only],
    ['synthesis', '--no-luts', options.luts ? undefined : false],
    ['concurrency', '--concurrency', options.concurrency],
    ['openings', 'openings', options.openings ?? options.openingPlies ?? options.seed],
    ['positions', 'positions', options.files.at(0) ?? options.fen ?? options.first],
  ];
  const unused = inputs.find(([input, , value]) => value !== undefined && !takes.includes(input));
  if (unused) throw new InputError(`The ${name} experiment takes no ${unused[1]}.`);
}

/** The files of the results, by their extensions. */
function claimResults(
  stem: string,
  { title, columns, attachments = {} }: Outline,
  outputs: Outputs,
): Map<string, OutputFile> {
  const starts = {
    txt: { test: (text: string) => text.startsWith(`${title}\n\n`) },
    csv: { test: (text: string) => text.startsWith(formatCsv(columns, [])) },
    svg: { test: (text: string) => text.split('\n', 2)[1] === `<title>${title}</title>` },
    ...attachments,
  };
  return new Map(
    Object.entries(starts).map(([extension, start]) => [
      extension,
      outputs.claim(`${stem}.${extension}`, textKind('a result of this experiment', start)),
    ]),
  );
}

interface Setup {
  readonly work: string;
  readonly subject: DesignEntrant;
  readonly identity: Identity;
  readonly state: OutputFile;
  readonly reader: CollectionReader;
}

function laboratoryFor(
  { work, subject, identity, state, reader }: Setup,
  options: ExperimentOptions,
  terminal: Terminal,
): ExperimentSetup {
  const cores = Math.max(1, Math.floor(availableParallelism() / (options.threads ?? 1)));
  return {
    subject,
    depths: options.depths,
    games: options.games,
    searches: options.only,
    synthesizes: options.luts,
    concurrency:
      options.concurrency ?? (isSerial(options.device) ? 1 : Math.min(cores, MAX_DEFAULT_CONCURRENCY)),
    async positions() {
      const { records } = await openPositions(namedSources(options, terminal), options, terminal, reader);
      const all: PositionRecord[] = [];
      for await (const record of records) all.push(record);
      return all;
    },
    openings: () => openingsFor(options, reader),
    journal(settings, schema) {
      const journal = new Journal({
        file: state,
        work,
        warn: (message) => terminal.warn(message),
        settings: { ...identity, ...settings },
        schema,
      });
      const kept = journal.values().length;
      if (kept > 0)
        terminal.writeError(`Resuming with ${counted(kept, 'result')} from ${printable(state.path)}.\n`);
      return journal.begin();
    },
    progress: terminal.progress,
    listeners: listenersFor(terminal),
  };
}

function cellOf(value: Row[string], decimals: number = 0): string {
  if (typeof value !== 'number') return printable(value ?? '-');
  return value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

function tableOf({ columns }: Outline, rows: readonly Row[]): string[] {
  return formatTable(
    columns.map(({ key, title }) => (rows.some((row) => typeof row[key] === 'string') ? left : right)(title)),
    rows.map((row) => columns.map(({ key, decimals }) => cellOf(row[key], decimals))),
  );
}

export async function run(flags: ExperimentOptions, terminal: Terminal, outputs: Outputs): Promise<Outcome> {
  const entry = findExperiment(flags.files.at(0));
  const options = { ...flags, files: flags.files.slice(1) };
  checkInputs(entry, options);
  const subject = await ourEntrant(options);
  const identity = await identityOf(subject);
  const { OUTLINE: outline, run: experiment } = await entry.load();
  const [stem, work] = [join(options.out, entry.name), `experiment ${entry.name}`];
  const results = claimResults(stem, outline, outputs);
  const state = outputs.claim(`${stem}.state`, stateKind(work));
  const reader = new CollectionReader(terminal, options);
  const findings = await experiment(
    laboratoryFor({ work, subject, identity, state, reader }, options, terminal),
  );
  terminal.progress.stop();
  const { title, columns } = outline;
  const { rows, plot, attachments, failures = [] } = findings;
  const outcome = failures.length > 0 ? 'failed' : 'passed';
  const [table, notes] = [
    tableOf(outline, rows),
    [...findings.notes, ...describeSkipped(reader.skipped), ...failures].map(printable),
  ];
  const txt = [title, '', ...table, '', ...notes, ''].join('\n');
  const contents: Record<string, string> = {
    txt,
    csv: formatCsv(columns, rows),
    svg: drawPlot(plot),
    ...attachments,
  };
  for (const [extension, file] of results) file.write(contents[extension]);
  const files = [...results.values()].map(({ path }) => path);
  if (options.json) {
    await printJson(terminal, {
      experiment: entry.name,
      design: identity.design,
      device: identity.device,
      skipped: reader.skipped,
      notes,
      files,
      rows,
    });
    return outcome;
  }
  terminal.printHeading(title);
  terminal.printTable(table);
  terminal.print('', ...notes, printable(`Wrote ${files.join(', ')}.`));
  return outcome;
}
