/** Finds the shape of an adder tree by following its wires. */
import type { Module, Net } from '../../../compiler/hdl/netlist.ts';
import { CircuitError } from '../../../compiler/simulator/circuitError.ts';
import type { Half } from '../../../machine/evaluation/termFeatures.ts';
import type { AdderNode } from './circuit.ts';

function namedSources(cells: Module['cells'], net: Net): Net[] {
  const sources = cells[net].args.flatMap((arg) =>
    cells[arg].name === undefined ? namedSources(cells, arg) : [arg],
  );
  return [...new Set(sources)];
}

type Leaf = Omit<AdderNode, 'path' | 'inputs'>;

/**
 * The tree whose sums are called `<sums>_<level>_<index>`, with those of its early and late parts. `leafOf` knows the
 * wires at which it starts.
 */
export function treeOf(
  { cells }: Module,
  instance: string,
  sums: string,
  leafOf: (name: string, width: number) => Leaf | undefined,
): AdderNode {
  const levelOf = (name: string): number => Number(new RegExp(`^${sums}_(\\d+)_\\d+$`).exec(name)?.[1] ?? 0);

  const nodeAt = (net: Net): AdderNode => {
    const { name = '', width } = cells[net];
    const path = `${instance}.${name}`;
    const leaf = leafOf(name, width);
    if (leaf !== undefined) return { path, ...leaf, inputs: [] };
    if (levelOf(name.replace(/_(early|late)_/, '_')) === 0)
      throw new CircuitError(`${path} is neither a term nor an adder.`);
    const inputs = namedSources(cells, net).map(nodeAt);
    const offset = inputs.reduce((sum, input) => sum + input.offset, 0);
    return inputs.length === 1 ? inputs[0] : { path, term: null, offset, inputs };
  };

  const root = cells
    .map(({ name = '', width }, net) => ({ net, level: leafOf(name, width) ? 0 : levelOf(name) || -1 }))
    .reduce((highest, cell) => (cell.level > highest.level ? cell : highest));
  return nodeAt(root.net);
}

export function adderTreeOf(evaluator: Module, instance: string, half: Half): AdderNode {
  return treeOf(evaluator, instance, half, (name, width) => {
    const term = new RegExp(`^value_(.+)_${half}$`).exec(name)?.[1];
    return term === undefined ? undefined : { term, offset: -(2 ** (width - 1)) };
  });
}
