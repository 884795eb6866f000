/**
 * Finds combinational loops. It follows signals, not modules: each module is summed up by which inputs reach
 * which outputs, so neighbours may feed each other as long as no signal comes back to itself.
 */
import { firstAssignment } from './drivers.ts';
import type { Module, Net } from './netlist.ts';
import type { Problem } from './problems.ts';
import type { Scope } from './scope.ts';

/** For each output port, the input ports that reach it within a cycle. */
export type Feedthrough = ReadonlyMap<string, readonly string[]>;

interface Edge {
  readonly net: Net;
  /** The instance's input that the path goes through. */
  readonly via?: string;
}

interface Visit extends Edge {
  readonly edges: readonly Edge[];
  next: number;
}

const LOOP = 'combinational loop';

export function isLoop({ message }: Problem): boolean {
  return message.startsWith(LOOP);
}

function edgesOf(module: Module, net: Net, children: ReadonlyMap<string, Feedthrough>): Edge[] {
  const cell = module.cells[net];
  if (cell.op === 'register') return [];
  if (cell.op !== 'instanceOutput') return cell.args.map((arg) => ({ net: arg }));
  const instance = module.instances[cell.instance];
  const inputs = children.get(instance.module)?.get(cell.port) ?? [];
  return inputs.map((port) => ({ net: instance.inputs[port], via: `${instance.name}.${port}` }));
}

function reportLoop(module: Module, scope: Scope, visits: readonly Edge[]): void {
  const cells = visits.map(({ net }) => module.cells[net]);
  const steps = cells.flatMap((cell, index) => {
    const name =
      cell.op === 'instanceOutput' ? `${module.instances[cell.instance].name}.${cell.port}` : cell.name;
    return [visits[index].via, name].filter((step) => step !== undefined);
  });
  // An instance's input is the wire `<instance>_<port>`.
  const wires = steps.reverse().map((step) => step.replace('.', '_'));
  const assignment = firstAssignment(scope.statements, new Set(wires));
  const start = assignment ? wires.indexOf(assignment.target.name) : 0;
  const round = [...steps.slice(start), ...steps.slice(0, start + 1)];
  scope.problems.push({
    path: `${scope.path}.${round[0]}`,
    message: `${LOOP}: ${round.join(' -> ')}`,
    fix: 'break it with a register, or split a bus whose bits feed each other into separate signals.',
    source: assignment?.site.location ?? cells.find((cell) => cell.source)?.source,
  });
}

/** Reports the loops in a module, but only one of those that share a cell, and sums the module up for its parents. */
export function checkLoops(
  module: Module,
  scope: Scope,
  children: ReadonlyMap<string, Feedthrough>,
): Feedthrough {
  return feedthroughOf(module, children, (loop) => reportLoop(module, scope, loop));
}

/** Whether some signal of these modules, each listed after those that it instantiates, depends on itself. */
export function hasLoop(modules: readonly Module[]): boolean {
  const known = new Map<string, Feedthrough>();
  const loops: unknown[] = [];
  for (const module of modules)
    known.set(
      module.name,
      feedthroughOf(module, known, (loop) => loops.push(loop)),
    );
  return loops.length > 0;
}

function feedthroughOf(
  module: Module,
  children: ReadonlyMap<string, Feedthrough>,
  onLoop: (loop: readonly Edge[]) => void,
): Feedthrough {
  const inputs = module.ports.filter(({ direction }) => direction === 'input');
  /** For each finished net, the inputs that reach it, one bit each. */
  const reach = new Array<bigint | undefined>(module.cells.length);
  inputs.forEach(({ net }, index) => (reach[net] = 1n << BigInt(index)));
  const stack: Visit[] = [];
  const inLoops = new Set<Net>();
  const depthOf = new Int32Array(module.cells.length).fill(-1);
  const enter = ({ net, via }: Edge): void => {
    if (reach[net] !== undefined) return;
    if (depthOf[net] >= 0) {
      const loop = [{ net, via }, ...stack.slice(depthOf[net] + 1)];
      if (!loop.some((edge) => inLoops.has(edge.net))) onLoop(loop);
      for (const edge of loop) inLoops.add(edge.net);
      return;
    }
    depthOf[net] = stack.length;
    stack.push({ net, via, edges: edgesOf(module, net, children), next: 0 });
  };
  for (let root = 0; root < module.cells.length; root++) {
    enter({ net: root });
    for (let visit = stack.at(-1); visit !== undefined; visit = stack.at(-1)) {
      if (visit.next < visit.edges.length) {
        enter(visit.edges[visit.next++]);
      } else {
        reach[visit.net] = visit.edges.reduce((set, { net }) => set | (reach[net] ?? 0n), 0n);
        stack.pop();
      }
    }
  }
  const reaching = (net: Net): string[] =>
    inputs.filter((_, index) => ((reach[net] ?? 0n) >> BigInt(index)) & 1n).map(({ name }) => name);
  const outputs = module.ports.filter(({ direction }) => direction === 'output');
  return new Map(outputs.map(({ name, net }) => [name, reaching(net)]));
}
