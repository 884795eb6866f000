/** A neural network's wires in one cycle. */
import { CircuitError } from '../../../compiler/simulator/circuitError.ts';
import type { Colour } from '../../../machine/chess/pieces.ts';
import type { Circuit, NetworkWires } from '../circuit/circuit.ts';
import type { Signals } from './signals.ts';

export interface Neuron {
  readonly sum: number;
  readonly activation: number;
}

/** @throws CircuitError in a machine with no network, which `canShow` rules out. */
export function networkIn({ name, network }: Circuit): NetworkWires {
  if (network === null) throw new CircuitError(`${name} has no neural network.`);
  return network;
}

function signed(signals: Signals, path: string): number {
  return Number(
    BigInt.asIntN(signals.simulator.program.signals.get(path)?.width ?? 0, signals.bits({ path })),
  );
}

/** As one colour sees the board. */
export function readNeurons(
  signals: Signals,
  { path, neurons }: NetworkWires,
  view: Colour,
  turn: Colour,
): Neuron[] {
  return Array.from({ length: neurons }, (_, neuron) => ({
    sum: signed(signals, `${path}.${view}_sums_n${neuron}`),
    activation: Number(
      signals.bits({ path: `${path}.neuron_${neuron}_${view === turn ? 'mover' : 'other'}` }),
    ),
  }));
}

/** In centipawns, for the side to move. */
export function readNetworkScore(signals: Signals, { path }: NetworkWires): number {
  return signed(signals, `${path}.forMover`);
}
