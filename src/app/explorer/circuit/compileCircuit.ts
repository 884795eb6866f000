/** From a design to the circuit that the explorer steps: its searcher, without the byte link. */
import { elaborate, recordOf } from '../../../compiler/hdl/index.ts';
import type { Module, Netlist } from '../../../compiler/hdl/netlist.ts';
import { unroll } from '../../../compiler/hdl/unroll.ts';
import { CircuitError } from '../../../compiler/simulator/circuitError.ts';
import { compileNetlist } from '../../../compiler/simulator/compile.ts';
import { flatten } from '../../../compiler/simulator/flatten.ts';
import { emitVerilog } from '../../../compiler/verilog/emit.ts';
import { byArchitecture, type Design } from '../../../machine/design/design.ts';
import type { GeneratorName } from '../../../machine/design/generatorSchema.ts';
import { HALVES } from '../../../machine/evaluation/termFeatures.ts';
import { evaluatorLatency } from '../../../machine/hardware/evaluator/evaluator.ts';
import { squareIn } from '../../../machine/hardware/generator/probes.ts';
import { machineOf } from '../../../machine/hardware/machines.ts';
import { SEARCHER } from '../../../machine/hardware/search/probes.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import { NODE_LIMITS } from '../signals/searcher.ts';
import { adderTreeOf } from './adders.ts';
import type { Circuit, SquareModule, SquareSignal } from './circuit.ts';
import { NETWORK_SIGNALS, NETWORK_TERM, networkWiresOf } from './networkWires.ts';
import { withKillerSwitch } from './killerSwitch.ts';

const [CONTROLLER, GENERATOR] = [CONTROL.path, SEARCHER.generator.path];
const [EVALUATOR, CONTROL_ARRAY] = [SEARCHER.evaluator.path, SEARCHER.squareControl.path];

/** What the views may read: the arrays at any depth, and the controller's and evaluator's own signals. */
const OBSERVED = new RegExp(`^((${GENERATOR}|${CONTROL_ARRAY})\\..*|(${CONTROLLER}|${EVALUATOR})\\.\\w+)$`);
/** Decoders, and copies of the board and of a square's ports, which no view reads and which would slow every cycle. */
const UNWATCHED =
  /_(files|ranks|squares)$|\..*\.(position_)?board$|\]\.(chip_|branch\.|occupant|\w+Ranks)|_tree\.ranks$|standings$/;

const FIRST_SQUARE = squareIn('', 0).path.slice('.'.length);

const HAS_ARBITERS: Record<GeneratorName, boolean> = {
  split: true,
  shared: true,
  sequential: false,
  charm: false,
};

function childOf(netlist: Netlist, parent: Module, instance: string): Module | undefined {
  const wanted = parent.instances.find(({ name }) => name === instance)?.module;
  return netlist.modules.find(({ name }) => name === wanted);
}

function squareModuleOf(module: Module): SquareModule {
  const ports = module.ports.map(({ name, width, direction }): SquareSignal => ({
    name,
    width,
    role: direction,
  }));
  const inner = module.cells.flatMap(({ name, width }): SquareSignal[] =>
    name === undefined || ports.some((port) => port.name === name) ? [] : [{ name, width, role: 'inner' }],
  );
  const [[file, text]] = Object.entries(emitVerilog({ top: module.name, modules: [module] }).files);
  return {
    doc: (module.doc ?? '').replace(/\s+/g, ' '),
    signals: [...ports, ...inner],
    typescript: { file: module.source?.file ?? '', text: '' },
    verilog: { file, text },
  };
}

/** Of the arrays directly inside `parent`, whose paths start with `prefix`. */
function squareModulesOf(netlist: Netlist, parent: Module, prefix: string): Circuit['squares'] {
  const arrays = parent.instances.flatMap(({ name }): [string, SquareModule][] => {
    const array = childOf(netlist, parent, name);
    const square = array && childOf(netlist, unroll(array), FIRST_SQUARE);
    return square ? [[prefix + name, squareModuleOf(square)]] : [];
  });
  return Object.fromEntries(arrays);
}

/** `swap` gives the modules that stand for each of the design's own. */
export function compileCircuit(
  design: Design,
  swap: (module: Module) => Module[] = (module) => [module],
): Circuit {
  const { parameters, terms } = design;
  const hasArbiters = HAS_ARBITERS[design.generator];
  const scoreLatency = byArchitecture(design, {
    brutus: evaluatorLatency,
    'belle-1976': () => null,
    cheops: () => null,
  });
  const built = elaborate(machineOf(design).searcher);
  const plain = built.modules[built.modules.length - 1];
  const top = hasArbiters ? withKillerSwitch(plain) : plain;
  const netlist = { top: top.name, modules: [...built.modules.slice(0, -1).flatMap(swap), top] };
  const partOf = (instance: string): Module => {
    const module = childOf(netlist, top, instance);
    if (module === undefined) throw new CircuitError(`The searcher has no instance ${instance}.`);
    return module;
  };
  const [controller, generator] = [partOf(CONTROLLER), partOf(GENERATOR)];
  const machine = controller.stateMachines?.at(0);
  if (machine === undefined) throw new CircuitError('The controller has no state machine.');
  const weights = terms.flatMap((term) => ('network' in term ? term.network : [])).at(0);
  const network = weights ? networkWiresOf(partOf(NETWORK_TERM), weights) : null;
  const observe = flatten(netlist).cells.flatMap(({ name = '' }) =>
    (OBSERVED.test(name) && !UNWATCHED.test(name)) || NETWORK_SIGNALS.test(name) ? [name] : [],
  );
  return {
    name: parameters.name,
    generator: design.generator,
    hasArbiters,
    hasKillers: Boolean(design.search.killers),
    nodeLimit: NODE_LIMITS[design.architecture],
    microprogram: design.microcode?.program ?? null,
    scoreLatency: scoreLatency ?? 0,
    terms: terms.map(({ name }) => name),
    tempo: design.tempo,
    program: compileNetlist(netlist, { observe }),
    machine: { name: machine.name, states: machine.states, transitions: machine.transitions },
    squares: {
      ...squareModulesOf(netlist, generator, `${GENERATOR}.`),
      ...squareModulesOf(netlist, top, ''),
    },
    network,
    adders:
      scoreLatency !== null
        ? recordOf(HALVES, (half) => adderTreeOf(partOf(EVALUATOR), EVALUATOR, half))
        : null,
  };
}
