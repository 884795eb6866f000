import { checkServes } from '../../../host/device/serving.ts';
import { WAVEFORM } from '../../../host/verify/explain/waveforms.ts';
import { formatFen } from '../../../machine/chess/fen.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { helloOf } from '../../../machine/design/design.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import { jobProblem } from '../../../machine/protocol/jobProblem.ts';
import { outlookOf } from '../../../machine/protocol/scores.ts';
import { InputError } from '../../../platform/errors.ts';
import { type OutputFile, type Outputs, textKind } from '../../../platform/outputs.ts';
import { quote } from '../../../platform/wording/printable.ts';
import { canShow } from '../../explorer/circuit/circuit.ts';
import { svgFile } from '../../explorer/figures/drawing.ts';
import { FIGURES } from '../../explorer/figures/figures.ts';
import { FIGURE_NAMES, type FigureName } from '../../explorer/figures/names.ts';
import { HeatMap } from '../../explorer/run/heatMap.ts';
import { arrayOf, momentAt, type Moment } from '../../explorer/run/moment.ts';
import { narrate } from '../../explorer/run/narration.ts';
import { askReference } from '../../explorer/run/reference.ts';
import { Run, type Stride } from '../../explorer/run/run.ts';
import { vcdChunks } from '../../explorer/run/vcdDump.ts';
import { judge, type Verdict } from '../../explorer/run/verdict.ts';
import type { GlobalOptions, Outcome, PositionOptions } from '../command.ts';
import { JsonList, printJson } from '../output/json.ts';
import { formatRow, formatTitles, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';
import { positionsOrStart } from '../positions.ts';
import { loadCircuit } from './explore/circuits.ts';
import { detailOf } from './trace/detail.ts';
import { stepByHand } from './trace/stepper.ts';

export interface TraceOptions extends GlobalOptions, PositionOptions {
  readonly depth?: number;
  readonly step: Stride;
  readonly cycle?: number;
  readonly interactive?: boolean;
  readonly array?: string;
  readonly vcd?: string;
  readonly svg?: string;
  readonly figure: FigureName;
}

async function onePosition(
  options: TraceOptions,
  terminal: Terminal,
): Promise<{ position: Position; skipped: number }> {
  if (options.interactive && options.files.includes('-')) {
    throw new InputError(
      '--interactive reads its commands from standard input, so the position cannot come from there.',
    );
  }
  const { records, count, skipped } = await positionsOrStart(options, terminal);
  if (count === 1) for await (const { position } of records) return { position, skipped: skipped() };
  throw new InputError('trace follows one position, but was given more. Add --first 1 to take the first.');
}

function chosenMoment(traced: Run, { cycle = 0, array }: TraceOptions): Moment {
  if (cycle > traced.lastCycle) {
    throw new InputError(`--cycle ${cycle} is past the end: the last cycle is ${traced.lastCycle}.`);
  }
  const moment = momentAt(traced, cycle);
  const ids = moment.generator.arrays.map(({ id }) => id);
  if (array === undefined || ids.includes(array)) return moment;
  throw new InputError(
    `--array: ${traced.circuit.name} has no array ${quote(array)}. It has ${ids.join(', ')}.`,
  );
}

type Files = Readonly<Record<'svg' | 'vcd', OutputFile | undefined>>;

const FIGURE = textKind('a figure that trace drew', /^<svg viewBox="[\d. ]+" role="group" aria-label=/);

async function writeFiles(
  { svg, vcd }: Files,
  moment: Moment,
  verdict: Verdict,
  options: TraceOptions,
): Promise<string[]> {
  if (svg) {
    const array = arrayOf(moment, options.array ?? null);
    const scene = {
      moment,
      array,
      square: null,
      half: 'middlegame',
      term: null,
      verdict,
      format: 'wide',
    } as const;
    svg.write(svgFile(FIGURES[options.figure](scene, await HeatMap.load(moment.run.circuit))));
  }
  vcd?.write([...vcdChunks(moment.run)].join(''));
  return [svg, vcd].flatMap((file) => file?.path ?? []);
}

function* momentsOf(traced: Run, { step, cycle }: TraceOptions): Generator<Moment> {
  let at = cycle ?? 0;
  for (; cycle === undefined && at < traced.lastCycle; at = traced.stepFrom(at, step, 1))
    yield momentAt(traced, at);
  yield momentAt(traced, at);
}

async function printTable(traced: Run, options: TraceOptions, terminal: Terminal): Promise<void> {
  const where = traced.circuit.microprogram ? left('micro-PC', 14) : left('state', 9);
  const columns = [right('cycle', 6), right('ply'), where, left('what happens')];
  terminal.printTable([formatTitles(columns)]);
  for (const moment of momentsOf(traced, options)) {
    const { cycle, node, state, generator } = moment;
    const place = generator.machinery?.place ?? state;
    terminal.print(formatRow(columns, [String(cycle), String(node.ply), place, narrate(moment)]));
    await terminal.drained();
  }
}

function reportOf(traced: Run, options: TraceOptions): object {
  const { circuit, request, outcome, record } = traced;
  const steps = new JsonList();
  for (const moment of momentsOf(traced, options)) {
    const { cycle, node, state, makes, unmakes } = moment;
    const registers = moment.generator.machinery?.registers;
    steps.add({ cycle, ply: node.ply, state, makes, unmakes, registers, text: narrate(moment) });
  }
  const result =
    request.depth === null || outcome === null
      ? { moves: record.listed }
      : {
          status: outcome.status,
          bestMove: outcome.bestMove,
          ...outlookOf(outcome.score),
          nodes: outcome.nodes,
        };
  const fen = formatFen(request.position);
  return { design: circuit.name, fen, depth: request.depth, ...result, cycles: outcome?.cycles, steps };
}

export async function run(options: TraceOptions, terminal: Terminal, outputs: Outputs): Promise<Outcome> {
  const claimed = {
    svg: options.svg === undefined ? undefined : outputs.claim(options.svg, FIGURE),
    vcd: options.vcd === undefined ? undefined : outputs.claim(options.vcd, WAVEFORM),
  };
  const { position, skipped } = await onePosition(options, terminal);
  terminal.progress.step('Compiling the circuit');
  const { design, circuit } = await loadCircuit(options.design ?? DEFAULT_PRESET);
  const { depth, svg, figure } = options;
  if (depth !== undefined) checkServes(design, 'search');
  if (svg !== undefined && !canShow(circuit, figure)) {
    const figures = FIGURE_NAMES.filter((name) => canShow(circuit, name)).join(', ');
    throw new InputError(
      `--figure: ${circuit.name} has nothing for "${figure}" to show. Choose from ${figures}.`,
    );
  }
  const job =
    depth === undefined
      ? ({ kind: 'moves', position } as const)
      : ({ kind: 'search', position, depth } as const);
  const problem = jobProblem(job, helloOf(design));
  if (problem !== null) throw new InputError(`${circuit.name} cannot do this: ${problem}.`);
  terminal.progress.step('Running the circuit');
  const request = { position, depth: options.depth ?? null, killers: true };
  const traced = await Run.finished(circuit, request);
  const verdict = judge(traced, askReference(design, request));
  const moment = chosenMoment(traced, options);
  const files = await writeFiles(claimed, moment, verdict, options);
  terminal.progress.stop();

  if (options.json) {
    await printJson(terminal, {
      ...reportOf(traced, options),
      skipped,
      mismatches: Number(!verdict.agrees),
      files,
    });
  } else {
    const array = options.array ?? null;
    terminal.printHeading(`${circuit.name} on ${formatFen(position)}`);
    if (options.interactive) await stepByHand(traced, moment.cycle, array, terminal);
    else if (options.cycle !== undefined) terminal.print(...detailOf(moment, array));
    else await printTable(traced, options, terminal);
    terminal.print('', verdict.text, ...files.map((file) => `Wrote ${file}.`));
  }
  return verdict.agrees ? 'passed' : 'failed';
}
