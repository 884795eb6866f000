/**
 * The map from the Verilog back to the TypeScript. It is kept by module, not by path, or each square would be
 * listed 64 times; `locate` follows a path through it.
 */
import type { Netlist, Probe, SourceLocation, StateMachine } from '../hdl/netlist.ts';
import { recordOf } from '../hdl/struct.ts';
import { verilogName, type EmitOptions } from './emit.ts';

export const SOURCE_MAP_VERSION = 1;

export interface ModuleMap {
  /** Locations are written `file:line`. */
  readonly source: string;
  /** Each instance's module. */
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

export function sourceMap(netlist: Netlist, options: SourceMapOptions = {}): SourceMap {
  const roots = [options.root ?? []].flat().map((folder) => withSlashes(folder).replace(/\/?$/, '/'));
  const boxes = new Set(netlist.modules.filter(({ blackBox }) => blackBox).map(({ name }) => name));
  const nameOf = (module: string): string => (boxes.has(module) ? module : verilogName(module, options));
  const modules = netlist.modules.map((module): [string, ModuleMap] => {
    const named = [...module.instances, ...module.memories, ...module.cells].filter(({ name }) => name);
    return [
      nameOf(module.name),
      {
        source: describe(module.source, roots),
        instances: Object.fromEntries(module.instances.map((i) => [i.name, nameOf(i.module)])),
        signals: recordOf(
          named.map(({ name = '' }) => name),
          (_, index) => describe(named[index].source, roots),
        ),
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

function entry<T>(record: Readonly<Record<string, T>>, key: string = ''): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Where a path's signal was declared. A temporary counts as the signal that it is named after. */
export function locate(map: SourceMap, path: string): string | undefined {
  const steps = path.split('.');
  const signal = steps.pop() ?? '';
  const module = steps.reduce<ModuleMap | undefined>(
    (parent, instance) => parent && entry(map.modules, entry(parent.instances, instance)),
    map.modules[map.top],
  );
  if (module === undefined) return undefined;
  return (
    entry(module.signals, signal) ?? entry(module.signals, signal.replace(/_t\d*$/, '')) ?? module.source
  );
}
