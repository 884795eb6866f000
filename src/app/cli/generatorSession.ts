/** A command's time with somebody's move generator. */
import { SIMULATORS, type SimulatorName } from '../../compiler/testbench/simulate.ts';
import { loadDesign } from '../../host/device/designFile.ts';
import type { SavedRtl } from '../../host/device/rtl.ts';
import { GeneratorBench } from '../../host/verify/generator/bench.ts';
import { GENERATOR } from '../../host/verify/generator/contract.ts';
import { generatorDevice } from '../../host/verify/generator/generatorDevice.ts';
import type { Standard } from '../../host/verify/generator/judge.ts';
import { DEFAULT_CYCLE_BUDGET } from '../../host/verify/generator/modes.ts';
import { buildGenerator, type BuiltGenerator } from '../../host/verify/generator/openBench.ts';
import { inlineModel } from '../../host/verify/inlineModel.ts';
import { DEFAULT_PRESET } from '../../machine/design/presets.ts';
import { ReferenceEngine } from '../../machine/reference/engine.ts';
import { InputError } from '../../platform/errors.ts';
import type { DeviceOptions, GlobalOptions, Outcome } from './command.ts';
import type { GeneratorFlags } from './generatorFlags.ts';
import type { Terminal } from './output/terminal.ts';
import { ownVerilog } from './ownVerilog.ts';
import { type Session, startClock } from './session.ts';

export interface GeneratorSubject {
  readonly rtl: SavedRtl;
  readonly standard: Standard;
  readonly budget: number;
}

export interface RunningGenerator extends GeneratorSubject, BuiltGenerator {
  readonly simulator: SimulatorName;
  readonly bench: GeneratorBench;
}

/** Refuses the flags among these that are given: they would be ignored. */
export function refuseForGenerator<Options>(
  options: Options,
  ...flags: readonly (keyof Options & string)[]
): void {
  const given = flags.find(
    (flag) => options[flag] !== undefined && !(options as GlobalOptions).defaulted?.includes(flag),
  );
  if (given) throw new InputError(`--${given} cannot go with a move generator.`);
}

export async function generatorSubject(
  options: GeneratorFlags & GlobalOptions,
  terminal: Terminal,
): Promise<GeneratorSubject> {
  if (options.part === 'core')
    throw new InputError(
      'This command takes no core but that of a design. Leave out --part core, or the Verilog.',
    );
  const { moves: mode = 'legal', maxCycles: budget = DEFAULT_CYCLE_BUDGET } = options;
  const rtl = ownVerilog(options, terminal, GENERATOR);
  if (mode !== 'ordered') return { rtl, budget, standard: { mode } };
  const engine = new ReferenceEngine(await loadDesign(options.design ?? rtl.designFile ?? DEFAULT_PRESET));
  return {
    rtl,
    budget,
    standard: { mode, orderOf: (position) => engine.run({ kind: 'moves', position }).moves },
  };
}

/** Yosys, and so `sim`, reads only part of SystemVerilog. */
function simulatorFor({ device, defaulted }: DeviceOptions, { paths }: SavedRtl): SimulatorName {
  if (defaulted?.includes('device') && paths.some((path) => /\.sv$/i.test(path))) return 'verilator';
  const simulator = SIMULATORS.find((name) => name === device);
  if (simulator) return simulator;
  throw new InputError(`A generator needs a simulator: --device ${SIMULATORS.join(', ')}, not ${device}.`);
}

export async function withGenerator(
  subject: GeneratorSubject,
  options: DeviceOptions,
  terminal: Terminal,
  use: (running: RunningGenerator) => Promise<Outcome>,
): Promise<Outcome> {
  const simulator = simulatorFor(options, subject.rtl);
  terminal.progress.step(`Building ${subject.rtl.top} for ${simulator}`);
  const built = await buildGenerator(simulator, subject.rtl);
  const kernel = await built.open();
  terminal.progress.stop();
  for (const output of built.ignored)
    terminal.warn(`The output ${output} is not one of a generator's, and is not checked.`);
  try {
    return await use({ ...subject, ...built, simulator, bench: new GeneratorBench(kernel, subject.budget) });
  } finally {
    terminal.progress.stop();
    kernel.close();
  }
}

/** As `withSession`, with the generator for the device. */
export async function withGeneratorSession(
  options: GeneratorFlags & DeviceOptions,
  terminal: Terminal,
  use: (session: Session) => Promise<Outcome>,
): Promise<Outcome> {
  const design = await loadDesign(DEFAULT_PRESET);
  return withGenerator(
    await generatorSubject(options, terminal),
    options,
    terminal,
    ({ rtl, simulator, bench, standard }) => {
      const model = inlineModel(design);
      const device = generatorDevice(simulator, bench, standard.mode, model);
      const setting = { design: rtl.top, device: simulator, lanes: 1, threads: 1 } as const;
      return use({ design, device, model, setting, timing: startClock(device) });
    },
  );
}
