/** `cosim --part generator`: any move generator against the rules of chess. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  describeDifference,
  describeFailure,
  describePosition,
  identityOf,
  indented,
} from '../../../host/verify/failure.ts';
import { asDifferences, shrunkCase, waveformOf } from '../../../host/verify/generator/explain.ts';
import { judge, rulingOn } from '../../../host/verify/generator/judge.ts';
import {
  type GeneratorCase,
  generatorSuite,
  randomGeneratorCases,
} from '../../../host/verify/generator/suite.ts';
import { formatFen } from '../../../machine/chess/fen.ts';
import { InputError } from '../../../platform/errors.ts';
import type { Outputs } from '../../../platform/outputs.ts';
import type { Outcome } from '../command.ts';
import { eachResult } from '../eachResult.ts';
import {
  generatorSubject,
  refuseForGenerator,
  type RunningGenerator,
  withGenerator,
} from '../generatorSession.ts';
import type { Terminal } from '../output/terminal.ts';
import { listSource, namedSources, openPositions, type Positions, type Source } from '../positions.ts';
import { generatorCommandLine } from './cosimCommandLine.ts';
import { claimFiles, type CosimFiles } from './cosimFiles.ts';
import { MAX_EXPLAINED, nameOf } from './cosimFindings.ts';
import { GeneratorReport } from './cosimGeneratorReport.ts';
import { type CosimOptions, DEFAULT_SEED } from './cosimInputs.ts';

/** The simulators block this thread, and progress and Ctrl-C need a turn now and then. */
const MS_A_TURN = 50;

interface Run {
  readonly options: CosimOptions;
  readonly terminal: Terminal;
  readonly files: CosimFiles;
  readonly generator: RunningGenerator;
}

function checkFlags(options: CosimOptions): void {
  refuseForGenerator(options, 'depth', 'nodes', 'check', 'gates', 'nats', 'lanes', 'baud');
  if (
    Object.entries(options.stress ?? {}).some(([kind, value]) => kind !== 'stalls' && value !== undefined)
  ) {
    throw new InputError('The only --stress for a generator is stalls.');
  }
  if (options.seed !== undefined && options.random === undefined)
    throw new InputError('--seed needs --random N.');
}

function sourcesOf(options: CosimOptions, terminal: Terminal): Source[] {
  const { random: count, seed = DEFAULT_SEED } = options;
  const generated =
    count === undefined
      ? []
      : [{ canBeReadTwice: true, count, read: () => randomGeneratorCases(count, seed) }];
  return [...namedSources(options, terminal), ...generated];
}

async function* paced<T>(items: AsyncIterable<T> | Iterable<T>): AsyncGenerator<T> {
  let lastTurn = performance.now();
  for await (const item of items) {
    yield item;
    if (performance.now() - lastTurn < MS_A_TURN) continue;
    await nextTurn();
    lastTurn = performance.now();
  }
}

/** The lines for people, and the same for JSON. */
async function explain(
  { options, files, generator }: Run,
  failed: GeneratorCase,
): Promise<{ lines: string[]; json: object }> {
  const { bench, standard, rtl } = generator;
  const shrunk = await shrunkCase(bench, failed, standard);
  const command = generatorCommandLine(options, shrunk ?? undefined);
  if (shrunk === null) {
    const lines = [
      'It passes straight after a reset, so the generator keeps something from an earlier position.',
      `Reproduce: ${command}`,
    ];
    return { lines, json: { ...identityOf(failed), shrunk: null, waveform: null, command } };
  }
  const visible = await generator.open(true);
  const waveform = files.saveWaveform(waveformOf(visible, rtl.top, shrunk, bench));
  visible.close();
  const { position, stalls, differences } = shrunk;
  return {
    lines: [
      `Shrunk to${stalls ? ', with stalls' : ''}:`,
      ...indented([...describePosition(position), ...differences.map(describeDifference)]),
      `Waveform:  ${waveform}`,
      `Reproduce: ${command}`,
    ],
    json: {
      ...identityOf(failed),
      shrunk: { fen: formatFen(position), stalls, differences },
      waveform,
      command,
    },
  };
}

async function compare(run: Run, positions: Positions): Promise<Outcome> {
  const { options, terminal, generator } = run;
  const report = new GeneratorReport(options, terminal, generator);
  const first: { failed: GeneratorCase; lines: string[] }[] = [];
  const cases = paced<GeneratorCase>(positions.records);
  await eachResult(terminal, { label: 'Comparing', total: positions.count }, cases, (given) => {
    const failed = { ...given, stalls: given.stalls ?? options.stress?.stalls };
    const [ruling, listing] = [rulingOn(given.position), generator.bench.list(given.position, failed.stalls)];
    const differences = asDifferences(judge(ruling, listing, generator.standard));
    const lines = differences.length > 0 ? describeFailure(given, differences).slice(1) : [];
    report.add(given, ruling, listing, differences, lines);
    if (lines.length > 0 && first.length < MAX_EXPLAINED) first.push({ failed, lines });
  });
  report.endRun();
  for (const { failed, lines } of first) {
    const explanation = await explain(run, failed);
    lines.push('', ...indented(explanation.lines));
    report.addExplanation(nameOf(failed), lines, explanation);
  }
  return report.finish(run.files, positions.skipped());
}

export async function run(options: CosimOptions, terminal: Terminal, outputs: Outputs): Promise<Outcome> {
  checkFlags(options);
  const subject = await generatorSubject(options, terminal);
  outputs.protect(subject.rtl.inputs);
  const files = claimFiles(options, outputs);
  const sources = sourcesOf(options, terminal);
  const named = sources.length > 0 ? await openPositions(sources, options, terminal) : undefined;
  return withGenerator(subject, options, terminal, async (generator) => {
    const suite = (): Source[] => [listSource(generatorSuite(generator.bench.has('illegal')))];
    return compare(
      { options, terminal, files, generator },
      named ?? (await openPositions(suite(), options, terminal)),
    );
  });
}
