/** A design's own modules: their ports are checked, they are compiled once on trial, and the hash covers them. */
import { elaborate, type ModuleDefinition, type Shape } from '../../compiler/hdl/index.ts';
import { type Netlist, withoutWording } from '../../compiler/hdl/netlist.ts';
import { furtherOrderings } from '../moveOrder/orderings.ts';
import { askersOf, optionsOn } from '../options/options.ts';
import { SEARCH_EVENT } from '../ports/probes.ts';
import { ports, SQUARE_PARTS, type OwnModules } from '../ports/replaceable.ts';
import type { SearchTwin } from '../ports/searchTwin.ts';
import { INFINITE_SCORE } from '../protocol/jobs.ts';
import type { Sizes } from '../signals/job.ts';
import type { DesignParts } from './description.ts';
import { DesignError } from './designError.ts';
import { ARRAY_TRAITS } from './generatorSchema.ts';
import { hashOf } from './hash.ts';
import type { BrutusParameters } from './schema.ts';
import { isRecord } from './validation.ts';

type Part = keyof OwnModules;
type Ports = Pick<ModuleDefinition, 'inputs' | 'outputs'>;

/** A replacement takes the stock module's name, so that file lists and tools find it where they expect it. */
const MODULE_NAMES: Readonly<Record<Part, string>> = {
  victimSquare: 'victim_square',
  aggressorSquare: 'aggressor_square',
  threatSquare: 'threat_square',
  controller: 'controller',
};

function isModule(value: unknown): value is ModuleDefinition {
  return isRecord(value) && 'site' in value && isRecord(value.inputs) && isRecord(value.outputs);
}

function shapeFault(given: Partial<Shape> | undefined, wanted: Shape): string | null {
  if (given?.description !== wanted.description) {
    return `must be ${wanted.description}, not ${given?.description ?? typeof given}`;
  }
  if (JSON.stringify(given.leaves) === JSON.stringify(wanted.leaves)) return null;
  return `has the fields of ${wanted.description}, but with other widths or directions`;
}

function portFaults(module: Ports, wanted: Ports): string[] {
  return (['input', 'output'] as const).flatMap((side) => {
    const [has, needs] = [module[`${side}s`], wanted[`${side}s`]];
    return Object.keys({ ...needs, ...has }).flatMap((name) => {
      if (!Object.hasOwn(has, name)) return `the ${side} "${name}" is missing`;
      if (!Object.hasOwn(needs, name)) return `there must be no ${side} "${name}"`;
      const fault = shapeFault(has[name], needs[name]);
      return fault === null ? [] : `the ${side} "${name}" ${fault}`;
    });
  });
}

function checkedModule(part: Part, module: unknown, wanted: Ports): ModuleDefinition {
  const path = `parts.${part}.module`;
  const isSized = part === 'controller';
  if (!isModule(module)) {
    throw new DesignError(`${path}: must ${isSized ? 'return' : 'be'} a module from defineModule`);
  }
  const faults = portFaults(module, wanted);
  if (faults.length === 0) return { ...module, name: MODULE_NAMES[part] };
  const fix = `Take the ports from Cassius: defineModule(name, { ...ports.${part}${isSized ? '(sizes)' : ''}, body })`;
  const lines = [...faults, fix].map((fault) => `${path}: ${fault}`);
  throw new DesignError(lines.join('\n'), module.site.location);
}

/** The search's options are parts of the stock controller, and may ask what only some generators know. */
function checkSearchOptions(parts: DesignParts, { search, generator }: BrutusParameters): void {
  const on = [...furtherOrderings(search), ...optionsOn(search).map(({ option }) => option.name)];
  if (parts.controller !== undefined && on.length > 0) {
    throw new DesignError(
      `parts.controller: cannot go together with the stock controller's options. ` +
        `Under search, take out ${on.join(', ')}.`,
    );
  }
  const learners = (['killers', 'refutation', 'history'] as const).filter((name) => search[name]);
  if (search.unordered && learners.length > 0) {
    throw new DesignError(
      'search.unordered: cannot go together with an ordering, and this design or its preset has one on. ' +
        `Add search: { ${learners.map((name) => `${name}: false`).join(', ')} }.`,
    );
  }
  for (const { option } of optionsOn(search)) {
    const rival = on.find((name) => option.excludes?.includes(name));
    if (rival !== undefined)
      throw new DesignError(
        `search.${option.name}: cannot go together with search.${rival}. Set one to false.`,
      );
  }
  const [asker] = askersOf(search, 'targetIsDefended');
  if (asker !== undefined && !ARRAY_TRAITS[generator.arrays].knowsAttacks) {
    throw new DesignError(
      `search.${asker}: cannot go together with generator.arrays "${generator.arrays}", which does not know ` +
        'what is defended. Set it to false, or use "split".',
    );
  }
}

export function ownModulesOf(parts: DesignParts, parameters: BrutusParameters): OwnModules {
  checkSearchOptions(parts, parameters);
  const { search, generator } = parameters;
  const modules: Partial<Record<Part, unknown>> = {};
  for (const part of SQUARE_PARTS) {
    const own = parts[part];
    if (own === undefined) continue;
    if (!ARRAY_TRAITS[generator.arrays].hasSquareParts) {
      throw new DesignError(
        `parts.${part}: cannot go together with generator.arrays "${generator.arrays}", which has no such ` +
          'module. Leave it out, or use "split".',
      );
    }
    modules[part] = checkedModule(part, own.module, ports[part]);
  }
  if (parts.controller !== undefined) {
    const sizes: Sizes = { stackPlies: search.stackPlies, counterBits: search.counterBits };
    modules.controller = checkedModule('controller', parts.controller.module(sizes), ports.controller(sizes));
  }
  return modules as OwnModules;
}

function checkProbes({ modules }: Netlist): void {
  const { probes = [], source } = modules[modules.length - 1];
  const given = probes.map(({ name }) => name.split('_')[0]);
  const missing = Object.keys(SEARCH_EVENT).filter((name) => !given.includes(name));
  if (missing.length === 0) return;
  throw new DesignError(
    `parts.controller.module: tools follow a search by its probes. Add m.probe({ ${missing.join(', ')} })`,
    source,
  );
}

/** The logic and its names, but not its comments or its place in the source. Throws an `HdlError` for a mistake. */
export function circuitDigest(module: ModuleDefinition, part?: string): string {
  const netlist = elaborate(module);
  if (part === 'controller') checkProbes(netlist);
  const text = JSON.stringify(withoutWording(netlist), (key, value: unknown) => {
    // A port may have either name too, and is then a net's number.
    if ((key === 'source' || key === 'doc') && typeof value !== 'number') return undefined;
    return typeof value === 'bigint' ? value.toString() : value;
  });
  return hashOf(JSON.parse(text));
}

/** What the hash covers of these modules; nothing if there are none. */
export function moduleDigests(modules: OwnModules): Record<string, string> | undefined {
  const own = Object.entries<ModuleDefinition>(modules);
  if (own.length === 0) return undefined;
  return Object.fromEntries(own.map(([part, module]) => [part, circuitDigest(module, part)]));
}

/** The design's own search in software, if it has one. */
export function searchTwinOf({ controller }: DesignParts): SearchTwin | undefined {
  if (controller === undefined || controller.twin === 'stock') return undefined;
  const { twin } = controller;
  return (node) => {
    const score = twin(node);
    if (Number.isInteger(score) && Math.abs(score) <= INFINITE_SCORE) return score | 0;
    throw new DesignError(
      `parts.controller.twin: must return a whole number from -${INFINITE_SCORE} to ${INFINITE_SCORE}, not ${score}`,
    );
  };
}
