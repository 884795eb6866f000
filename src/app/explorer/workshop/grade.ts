/** Simulates an answer's circuit on an exercise's cases. None of the student's code runs here, so none can forge a pass. */
import { elaborate } from '../../../compiler/hdl/index.ts';
import { CLOCK, RESET } from '../../../compiler/hdl/names.ts';
import type { Netlist, Port } from '../../../compiler/hdl/netlist.ts';
import { compileNetlist } from '../../../compiler/simulator/compile.ts';
import { type GateCount, gateCountOf } from '../../../compiler/simulator/gateCount.ts';
import { Simulator } from '../../../compiler/simulator/simulator.ts';
import { emitVerilog } from '../../../compiler/verilog/emit.ts';
import { buildAnswer, type Built } from './buildAnswer.ts';
import type { Case, Exercise, Picture, Sheet } from './exercise.ts';
import { describeInputs, portName, valueText } from './portValues.ts';
import { type Mistake, refusal } from './refusal.ts';

export interface Failure {
  readonly picture: Picture | null;
  /** The inputs, a line for each cycle. */
  readonly given: readonly string[];
  /** In the last of those cycles. */
  readonly differences: readonly Readonly<Record<'port' | 'expected' | 'actual', string>>[];
}

export interface Pass {
  readonly cases: number;
  readonly verilog: string;
  readonly size: GateCount;
  readonly stock: GateCount;
}

export type Grade =
  { readonly mistakes: readonly Mistake[] } | { readonly failure: Failure } | { readonly pass: Pass };

const portsOf = ({ top, modules }: Netlist): readonly Port[] =>
  modules.find(({ name }) => name === top)?.ports ?? [];
const isClocking = ({ name }: Port): boolean => name === CLOCK || name === RESET;

function stockOf(exercise: Exercise, { solution }: Sheet): Netlist {
  const built = exercise.stock ? { netlist: elaborate(exercise.stock) } : buildAnswer(exercise, solution);
  if ('netlist' in built) return built.netlist;
  throw new Error(`The solution of ${exercise.id} does not build: ${built.mistakes[0].message}`);
}

function portFault(
  { hasClock, moduleOf }: Exercise,
  given: readonly Port[],
  wanted: readonly Port[],
): string | null {
  if (!hasClock && given.some(isClocking))
    return 'This circuit must answer within the cycle, so it can hold no register.';
  const [has, needs] = [given, wanted].map((ports) =>
    ports
      .filter((port) => !isClocking(port))
      .map(({ direction, name, width }) => `${width}-bit ${direction} ${portName(name)}`),
  );
  const isFree = (port: string): boolean =>
    moduleOf !== undefined && /input|^\d+-bit output (middle|end)game$/.test(port);
  const missing = needs.find((port) => !has.includes(port) && !isFree(port));
  const extra = has.find((port) => !needs.includes(port) && !isFree(port));
  if (missing === undefined && extra === undefined) return null;
  return `Keep the ports as they were: ${missing ? `there is no ${missing}` : `there should be no ${extra}`}.`;
}

/** Gives a function that runs one case, and tells how it fails. */
async function benchOf(
  netlist: Netlist,
  { hasClock, moduleOf }: Exercise,
): Promise<(each: Case) => Failure | null> {
  const simulator = await Simulator.load(compileNetlist(netlist));
  const poweredUp = simulator.snapshot();
  const ports = portsOf(netlist).filter((port) => !isClocking(port));
  const inputs = ports.filter(({ direction }) => direction === 'input');
  const setters = inputs.map(({ name, width }): ((value: number | bigint | boolean) => void) => {
    if (width > 32) return (value) => simulator.poke(name, value);
    const signal = simulator.signal(name);
    return (value) => signal.set(Number(value));
  });
  const outputs = ports.flatMap((port) =>
    port.direction === 'output' ? { ...port, signal: simulator.signal(port.name) } : [],
  );
  const read = ({ width, signal }: (typeof outputs)[number]): number =>
    moduleOf ? Number(BigInt.asIntN(width, BigInt(signal.get()))) : signal.get();

  return ({ cycles, picture, given }) => {
    if (hasClock) simulator.restore(poweredUp);
    for (const [index, cycle] of cycles.entries()) {
      inputs.forEach(({ name }, at) => setters[at](cycle.inputs[name] ?? 0));
      const wrong = outputs.filter(
        (port) => port.name in cycle.expected && read(port) !== Number(cycle.expected[port.name]),
      );
      if (wrong.length > 0) {
        const differences = wrong.map((port) => ({
          port: portName(port.name),
          expected: valueText(port, Number(cycle.expected[port.name])),
          actual: valueText(port, read(port)),
        }));
        const lines = cycles.slice(0, index + 1).map((each) => given ?? describeInputs(inputs, each.inputs));
        return { picture, given: lines, differences };
      }
      if (hasClock) simulator.step();
    }
    return null;
  };
}

export async function grade(exercise: Exercise, sheet: Sheet, built: Built): Promise<Grade> {
  const stock = stockOf(exercise, sheet);
  try {
    if (!('netlist' in built))
      return {
        mistakes: built.mistakes.map(({ line, message }) => ({
          line: Number(line) || null,
          message: String(message),
        })),
      };
    const { netlist } = built;
    const fault = portFault(exercise, portsOf(netlist), portsOf(stock));
    if (fault !== null) return refusal(fault);
    const run = await benchOf(netlist, exercise);
    let cases = 0;
    for (const each of exercise.cases()) {
      const failure = run(each);
      if (failure) return { failure };
      cases++;
    }
    const verilog = Object.values(emitVerilog(netlist).files).join('\n');
    return { pass: { cases, verilog, size: gateCountOf(netlist), stock: gateCountOf(stock) } };
  } catch (error) {
    // The student's code made this data, so it may be anything.
    return refusal(
      `The circuit cannot be simulated: ${error instanceof Error ? error.message : String(error)}`,
    );
  }
}
