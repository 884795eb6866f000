/** Finds the shape of the evaluator's adder tree by following its wires. */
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

export function adderTreeOf(evaluator: Module, instance: string, half: Half): AdderNode {
  const { cells } = evaluator;
  const termOf = (name: string): string | undefined => new RegExp(`^value_(.+)_${half}$`).exec(name)?.[1];
  const levelOf = (name: string): number => Number(new RegExp(`^${half}_(\\d+)_\\d+$`).exec(name)?.[1] ?? 0);

  const nodeAt = (net: Net): AdderNode => {
    const { name = '', width } = cells[net];
    const path = `${instance}.${name}`;
    const term = termOf(name);
    if (term !== undefined) return { path, term, offset: -(2 ** (width - 1)), inputs: [] };
    if (levelOf(name) === 0) throw new CircuitError(`${path} is neither a term nor an adder.`);
    const inputs = namedSources(cells, net).map(nodeAt);
    const offset = inputs.reduce((sum, input) => sum + input.offset, 0);
    return inputs.length === 1 ? inputs[0] : { path, term: null, offset, inputs };
  };

  const root = cells
    .map(({ name = '' }, net) => ({ net, level: termOf(name) === undefined ? levelOf(name) || -1 : 0 }))
    .reduce((highest, cell) => (cell.level > highest.level ? cell : highest));
  return nodeAt(root.net);
}
