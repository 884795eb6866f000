/** Where a neural network's sums and adders are in the searcher. */
import type { Module } from '../../../compiler/hdl/netlist.ts';
import { type Network, numbersOf } from '../../../machine/evaluation/network/network.ts';
import { NETWORK } from '../../../machine/evaluation/network/term.ts';
import { treeOf } from './adders.ts';
import type { NetworkWires } from './circuit.ts';

export const NETWORK_TERM = `term_${NETWORK.name}`;
export const NETWORK_SIGNALS = new RegExp(
  `^${NETWORK_TERM}\\.((white|black)_sums_n\\d+|neuron_\\d+_(mover|other)|layer_\\d+_\\d+|forMover)$`,
);

export function networkWiresOf(term: Module, { neurons, outputs }: Network): NetworkWires {
  const tree = treeOf(term, NETWORK_TERM, 'layer', (name, width) => {
    const [, neuron, side] = /^neuron_(\d+)_(mover|other)$/.exec(name) ?? [];
    if (side !== 'mover' && side !== 'other') return undefined;
    const weight = numbersOf(outputs[side])[Number(neuron)];
    // A negative weight is an inverter, whose wires count up from the least that the product can be.
    return { term: `${side} ${neuron}`, weight, offset: Math.min(weight, 0) * (2 ** width - 1) };
  });
  return { path: NETWORK_TERM, neurons, tree };
}
