import type { Module, Netlist } from '../../hdl/netlist.ts';
import { postorder } from '../../simulator/graph/traversal.ts';
import { type JsonDesign, sourceName } from '../yosysJson.ts';
import { Places } from './places.ts';
import { readModule } from './readModule.ts';
import { checkOneClock, checkStorage, type ClockInput, clockInputs } from './synchrony.ts';

/** Yosys's JSON of a design after `proc`, as a netlist. What a netlist cannot hold is an InputError. */
export function readDesign(
  { modules }: JsonDesign,
  top: string,
  restoreNames: (text: string) => string,
): Netlist {
  const names = Object.keys(modules);
  const numbers = new Map(names.map((name, index) => [name, index]));
  const children = (index: number): number[] =>
    Object.values(modules[names[index]].cells).flatMap(({ type }) => numbers.get(type) ?? []);
  const known = new Map<string, Module>();
  const clocks = new Map<string, ClockInput[]>();
  const taken = new Set(names);
  for (const index of postorder([names.indexOf(top)], children)) {
    const name = names[index];
    const json = modules[name];
    const places = new Places(json, restoreNames);
    checkStorage(json, places);
    clocks.set(
      name,
      clockInputs(json, places, (child) => clocks.get(child)),
    );
    const module = readModule(readableName(name, taken), json, places, known);
    known.set(
      name,
      json.attributes.blackbox ? { ...module, blackBox: { cell: name, parameters: {} } } : module,
    );
  }
  checkOneClock(clocks.get(top) ?? []);
  return { top, modules: [...known.values()] };
}

/** The forms of `fifo` with different parameters become `fifo`, `fifo_2` and so on. */
function readableName(name: string, taken: Set<string>): string {
  const stem = sourceName(name);
  if (stem === name) return name;
  let readable = stem;
  for (let copy = 2; taken.has(readable); copy++) readable = `${stem}_${copy}`;
  taken.add(readable);
  return readable;
}
