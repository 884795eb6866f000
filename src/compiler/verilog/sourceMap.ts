/**
 * The map from the Verilog back to the TypeScript. It is kept by module, not by path, or each square would be
 * listed 64 times; `locate` follows a path through it.
 */
import type { Body, Netlist, Probe, SourceLocation, StateMachine } from '../hdl/netlist.ts';
import { verilogName, type EmitOptions } from './emit.ts';

export const SOURCE_MAP_VERSION = 1;

export interface ModuleMap {
  /** Locations are written `file:line`. */
  readonly source: string;
  /** Each instance's module. Here and below, `square[].cell` stands for that name in each copy of a loop. */
  readonly instances: Readonly<Record<string, string>>;
  /** Where each signal, memory and instance was declared. */
  readonly signals: Readonly<Record<string, string>>;
  readonly stateMachines: readonly Omit<StateMachine, 'source'>[];
  readonly probes: readonly Probe[];
}

export interface SourceMap {
  readonly version: typeof SOURCE_MAP_VERSION;
  readonly top: string;
  readonly modules: Readonly<Record<string, ModuleMap>>;
}

export interface SourceMapOptions extends EmitOptions {
  /** Files are named relative to the first of these folders that holds them, or else by their own name alone. */
  readonly root?: string | readonly string[];
}

const withSlashes = (path: string): string => path.replaceAll('\\', '/').replace(/^\/(?=[A-Za-z]:)/, '');

function describe(location: SourceLocation | undefined, roots: readonly string[]): string {
  if (location === undefined) return '';
  const file = withSlashes(location.file);
  const root = roots.find((folder) => file.startsWith(folder)) ?? file.replace(/[^/]*$/, '');
  return `${file.slice(root.length)}:${location.line}`;
}

/** A body and those of its loops, each with what its names start with. */
function bodiesIn(body: Body, prefix: string): { body: Body; prefix: string }[] {
  const inner = (body.generates ?? []).flatMap((generate) => {
    const copy = `${prefix}${generate.name}[].`;
    if (generate.form === 'grid') return bodiesIn(generate.body, copy);
    return [...bodiesIn(generate.leaf, `${copy}leaf.`), ...bodiesIn(generate.branch, `${copy}branch.`)];
  });
  return [{ body, prefix }, ...inner];
}

export function sourceMap(netlist: Netlist, options: SourceMapOptions = {}): SourceMap {
  const roots = [options.root ?? []].flat().map((folder) => withSlashes(folder).replace(/\/?$/, '/'));
  const boxes = new Set(netlist.modules.filter(({ blackBox }) => blackBox).map(({ name }) => name));
  const nameOf = (module: string): string => (boxes.has(module) ? module : verilogName(module, options));
  const modules = netlist.modules.map((module): [string, ModuleMap] => {
    const bodies = bodiesIn(module, '');
    const named = bodies.flatMap(({ body, prefix }) =>
      [...body.instances, ...body.memories, ...body.cells, ...(body.generates ?? [])].flatMap(
        ({ name, source }) => (name === undefined ? [] : [[prefix + name, describe(source, roots)] as const]),
      ),
    );
    const instances = bodies.flatMap(({ body, prefix }) =>
      body.instances.map(({ name, module: type }) => [prefix + name, nameOf(type)] as const),
    );
    return [
      nameOf(module.name),
      {
        source: describe(module.source, roots),
        instances: Object.fromEntries(instances),
        signals: Object.fromEntries(named),
        stateMachines: (module.stateMachines ?? []).map(({ name, states, transitions }) => ({
          name,
          states,
          transitions,
        })),
        probes: module.probes ?? [],
      },
    ];
  });
  return {
    version: SOURCE_MAP_VERSION,
    top: verilogName(netlist.top, options),
    modules: Object.fromEntries(modules),
  };
}

function entry<T>(record: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The signal, or else the longest of its beginnings that is one, which is how the writer names what it adds. */
function declarationOf({ signals, source }: ModuleMap, name: string): string {
  let stem = name;
  while (entry(signals, stem) === undefined && /[_[]/.test(stem)) stem = stem.replace(/[_[][^_[]*$/, '');
  return entry(signals, stem) ?? source;
}

/** Where a path's signal was declared. A temporary counts as the signal that it is named after. */
export function locate(map: SourceMap, path: string): string | undefined {
  let module = entry(map.modules, map.top);
  let rest = path.replace(/\[\d+\]\./g, '[].');
  while (module !== undefined) {
    const instance = Object.keys(module.instances).find((name) => rest.startsWith(`${name}.`));
    if (instance === undefined) return /^\w+\./.test(rest) ? undefined : declarationOf(module, rest);
    module = entry(map.modules, module.instances[instance]);
    rest = rest.slice(instance.length + 1);
  }
  return undefined;
}
