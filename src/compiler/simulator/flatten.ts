import type { Assertion, Cell, Memory, Module, Net, Netlist } from '../hdl/netlist.ts';
import { movedMemory, unroll } from '../hdl/unroll.ts';
import { CircuitError } from './circuitError.ts';

/** One instance of a module, and where its cells start among the flat ones. */
export interface FlatInstance {
  readonly module: Module;
  readonly base: Net;
  /** The path of the instance that holds it, with a final dot; missing for the top. */
  readonly parent?: string;
  /** Its own path, likewise; empty for the top. */
  readonly prefix: string;
}

interface Scope extends FlatInstance {
  /** The flat nets that drive its inputs; missing for the top. */
  readonly inputs?: ReadonlyMap<string, Net>;
}

/**
 * The whole hierarchy as one module with the top's ports. Signals and memories are named by their paths, and
 * the ports of instances become wires. An input that is left unconnected reads as zero.
 */
export function flatten(netlist: Netlist): Module {
  return flattenInstances(netlist).flat;
}

export function flattenInstances(netlist: Netlist): { flat: Module; instances: readonly FlatInstance[] } {
  const modules = new Map(netlist.modules.map((module) => [module.name, unroll(module)]));
  const top = simulatedModule(modules, netlist.top);
  const scopes: Scope[] = [{ module: top, prefix: '', base: 0 }];
  const cells: Cell[] = [];
  const memories: Memory[] = [];
  const outputWires: Cell[] = [];
  const assertions: Assertion[] = [];
  let nextBase = top.cells.length;
  for (const scope of scopes) {
    const children = scope.module.instances.map((instance): Scope => {
      const module = simulatedModule(modules, instance.module);
      const inputs = new Map(Object.entries(instance.inputs).map(([port, net]) => [port, scope.base + net]));
      nextBase += module.cells.length;
      return {
        module,
        parent: scope.prefix,
        prefix: `${scope.prefix}${instance.name}.`,
        base: nextBase - module.cells.length,
        inputs,
      };
    });
    for (const child of children) scopes.push(child);
    for (const cell of scope.module.cells) cells.push(moveCell(cell, scope, children, memories.length));
    for (const memory of scope.module.memories) memories.push(movedMemory(memory, scope.prefix, scope.base));
    for (const { fails, message } of scope.module.assertions ?? [])
      assertions.push({ fails: scope.base + fails, message });
    for (const wire of namesOfOutputs(scope)) outputWires.push(wire);
  }
  const flat = {
    name: top.name,
    ports: top.ports,
    cells: cells.concat(outputWires),
    memories,
    instances: [],
    assertions,
  };
  return { flat, instances: scopes };
}

function simulatedModule(modules: ReadonlyMap<string, Module>, name: string): Module {
  const module = modules.get(name);
  if (!module) throw new CircuitError(`The netlist has no module ${name}.`);
  if (module.blackBox) {
    const { cell, verilog } = module.blackBox;
    const why =
      verilog === undefined
        ? 'is a black box: it has no body to simulate'
        : 'is Verilog, which only runs as part of the emitted Verilog';
    throw new CircuitError(`${cell} ${why}.`);
  }
  return module;
}

function moveCell(cell: Cell, scope: Scope, children: readonly Scope[], firstMemory: number): Cell {
  const { width, source } = cell;
  const name = cell.name === undefined ? undefined : scope.prefix + cell.name;
  if (cell.op === 'input' && scope.inputs) {
    const driver = scope.inputs.get(cell.name ?? '');
    if (driver === undefined) return { op: 'const', value: 0n, width, args: [], name, source };
    return { op: 'wire', width, args: [driver], name, source };
  }
  if (cell.op === 'instanceOutput') {
    const { module, base } = children[cell.instance];
    const port = module.ports.find((candidate) => candidate.name === cell.port);
    if (!port) throw new CircuitError(`The module ${module.name} has no port ${cell.port}.`);
    return { op: 'wire', width, args: [base + port.net], name, source };
  }
  const args = cell.args.map((net) => scope.base + net);
  if (cell.op === 'memoryRead') return { ...cell, args, name, memory: firstMemory + cell.memory };
  return { ...cell, args, name };
}

/** An output's driver may have another name, or none; the port's name must be a path too. */
function namesOfOutputs({ module, prefix, base }: Scope): Cell[] {
  return module.ports
    .filter(({ name, net }) => module.cells[net].name !== name)
    .map(({ name, net, width }) => ({ op: 'wire', width, args: [base + net], name: prefix + name }));
}
