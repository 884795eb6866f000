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
  const modules = netlist.modules.map((module): [string, ModuleMap] => {
    const named = [...module.instances, ...module.memories, ...module.cells].filter(({ name }) => name);
    return [
      verilogName(module.name, options),
      {
        source: describe(module.source, roots),
        instances: Object.fromEntries(module.instances.map((i) => [i.name, verilogName(i.module, options)])),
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

/** Where a path's signal was declared. A temporary counts as the signal that it is named after. */
export function locate(map: SourceMap, path: string): string | undefined {
  const steps = path.split('.');
  const signal = steps.pop() ?? '';
  const module = steps.reduce<ModuleMap | undefined>(
    (parent, instance) => parent && map.modules[parent.instances[instance]],
    map.modules[map.top],
  );
  return module && (module.signals[signal] ?? module.signals[signal.replace(/_t\d*$/, '')] ?? module.source);
}
