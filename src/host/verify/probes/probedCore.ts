/** Finds the core's state machines and probes in the Verilog under test, however deep a wrapper holds them. */
import { flatten } from '../../../compiler/simulator/flatten.ts';
import { readVerilog } from '../../../compiler/toolchain/readVerilog.ts';
import { locate, type ModuleMap, type SourceMap } from '../../../compiler/verilog/sourceMap.ts';
import { instanceName } from '../../../machine/hardware/core.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import type { Rtl } from '../../device/rtl.ts';

/** Paths here and below start inside the core. */
export const inCore = ({ path }: { readonly path: string }): string => `searcher.${path}`;

/** A state or a transition, with the wire that is high while it holds. */
export interface Point {
  readonly name: string;
  readonly signal: string;
}

export interface ProbedFsm {
  readonly path: string;
  readonly states: readonly Point[];
  readonly transitions: readonly Point[];
}

interface Instance {
  /** Empty, or with a final dot. */
  readonly prefix: string;
  readonly module: ModuleMap;
}

function instancesOf({ top, modules }: SourceMap): Instance[] {
  const instances = [{ prefix: '', module: modules[top] }];
  for (const { prefix, module } of instances) {
    for (const [name, type] of Object.entries(module.instances)) {
      const isInLoop = name.includes('[');
      if (type in modules && !isInLoop)
        instances.push({ prefix: `${prefix}${name}.`, module: modules[type] });
    }
  }
  return instances;
}

function machinesOf({ prefix, module }: Instance): ProbedFsm[] {
  return module.stateMachines.map(({ name, states, transitions }) => ({
    path: prefix + name,
    states: states.map((state) => ({ name: state.name, signal: `${prefix}${name}_${state.name}` })),
    transitions: transitions.map(({ from, to, guard, signal }) => ({
      name: `${from} -> ${to}${guard === null ? '' : ` if ${guard}`}`,
      signal: prefix + signal,
    })),
  }));
}

/** The instance that a path starts with, if that is one of a later core's own, such as `searcher_2`. */
const IN_LATER_CORE = /^[a-z]+_\d+\./;

export class ProbedCore {
  /** The link's, and the first core's. A job that is sent alone goes to that core. */
  readonly machines: readonly ProbedFsm[];
  private readonly instances: readonly Instance[];
  /** What a wrapper puts before the core's paths; null if the Verilog has none of them. */
  private readonly root: string | null;

  private constructor(
    private readonly map: SourceMap,
    private readonly paths: ReadonlySet<string>,
    private readonly coreNumber: number = 0,
  ) {
    this.instances = instancesOf(map);
    this.machines = this.instances.filter(({ prefix }) => !IN_LATER_CORE.test(prefix)).flatMap(machinesOf);
    const landmark = inCore(CONTROL.probe.entered);
    const found = [...paths].find((path) => `.${path}`.endsWith(`.${landmark}`));
    this.root = found?.slice(0, -landmark.length) ?? null;
  }

  /** Null if the Verilog does not keep the core's names. Of several cores, it is the first. */
  static async find(rtl: Rtl, map: SourceMap): Promise<ProbedCore | null> {
    const { cells } = flatten(await readVerilog(rtl));
    const core = new ProbedCore(map, new Set(cells.flatMap(({ name }) => name ?? [])));
    return core.root === null ? null : core;
  }

  /** A view of each core of the design, in which the first core's paths stand for that core's signals. */
  eachCore(): ProbedCore[] {
    const views: ProbedCore[] = [this];
    while (this.isInstance(instanceName('searcher', views.length))) {
      views.push(new ProbedCore(this.map, this.paths, views.length));
    }
    return views;
  }

  /** The path from the top of the Verilog. */
  pathOf(signal: string): string {
    const [part] = signal.split('.', 1);
    const own = instanceName(part, this.coreNumber);
    return `${this.root}${this.isInstance(own) ? own + signal.slice(part.length) : signal}`;
  }

  has(signal: string): boolean {
    return this.paths.has(this.pathOf(signal));
  }

  /** `file:line` in the TypeScript. */
  sourceOf(signal: string): string | null {
    return locate(this.map, signal) ?? null;
  }

  /** The named signals of the modules that lie at most so many instances deep. */
  signalsDownTo(depth: number): string[] {
    return this.instances
      .filter(({ prefix }) => prefix.split('.').length <= depth + 1)
      .flatMap(({ prefix, module }) => Object.keys(module.signals).map((name) => prefix + name))
      .filter((signal) => this.has(signal));
  }

  private isInstance(name: string): boolean {
    return Object.hasOwn(this.map.modules[this.map.top].instances, name);
  }
}

/** Unpacks a wide signal into fields of one width, the lowest first. */
export function fieldsOf(value: bigint, width: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) =>
    Number(BigInt.asUintN(width, value >> BigInt(width * index))),
  );
}
