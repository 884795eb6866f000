/** Many random circuits under one top, so that one build serves them all. */
import { Bits, defineModule, pack } from '../../../src/compiler/hdl/index.ts';
import { simulate, type SimulateOptions } from '../../../src/compiler/testbench/simulate.ts';
import type { State } from './body.ts';
import { randomCircuit } from './circuit.ts';
import { cut, Dice, fieldsOf, join, widthOf, WIDEST } from './types.ts';

const STIMULUS_BITS = 512;
const CYCLES = 24;
/** Besides the reset that starts every simulation. */
const RESET_CYCLE = 15;

/** A circuit depends on its seed alone, so a batch of one reproduces it. */
export function randomBatch(firstSeed: number, count: number) {
  const features = new Set<string>();
  const members = Array.from({ length: count }, (_, index) => {
    const dice = new Dice(firstSeed + index);
    const name = `seed${firstSeed + index}`;
    const circuit = randomCircuit(name, dice, (feature) => features.add(feature));
    return { name, circuit, taps: circuit.inputs.map(() => dice.below(STIMULUS_BITS - WIDEST)) };
  });
  const definition = defineModule('batch', {
    inputs: { stimulus: Bits(STIMULUS_BITS) },
    outputs: Object.fromEntries(
      members.map(({ name, circuit }) => [`of_${name}`, Bits(widthOf(circuit.outputs))]),
    ),
    body(m, io) {
      // Gives even a batch with no register a reset, and so the same first edge.
      m.name({ resetting: m.reset });
      for (const { name, circuit, taps } of members) {
        const inputs = circuit.inputs.map(({ shape, width }, i) =>
          shape.from(io.stimulus.slice(taps[i], width)),
        );
        const ports = m.instance(name, circuit.definition, fieldsOf(inputs) as never);
        io[`of_${name}`].set(pack(circuit.outputs.map((_, i) => ports[`out${i}`])));
      }
    },
  });

  const dice = new Dice(-2);
  let state: State = new Map();
  const evaluate = (stimulus: bigint, reset: boolean) => {
    const next = new Map(state);
    const outputs = members.map(({ name, circuit, taps }) => {
      const inputs = circuit.inputs.map(({ width }, i) => cut(stimulus, taps[i], width));
      return join(circuit.outputs, circuit.run(inputs, { path: `${name}.`, reset, state, next }));
    });
    state = next;
    return outputs;
  };
  evaluate(0n, true);
  const cycles = Array.from({ length: CYCLES }, (_, cycle) => {
    const stimulus = dice.bits(STIMULUS_BITS);
    return { stimulus, expected: evaluate(stimulus, cycle === RESET_CYCLE) };
  });
  return { definition, names: members.map(({ name }) => name), cycles, features };
}

/** The first cycle in which each circuit differs from the evaluator. */
export async function mismatches(batch: ReturnType<typeof randomBatch>, options: SimulateOptions) {
  const sim = await simulate(batch.definition, options);
  const found = new Map<string, string>();
  try {
    batch.cycles.forEach(({ stimulus, expected }, cycle) => {
      sim.poke({ stimulus });
      batch.names.forEach((name, index) => {
        const actual = sim.peekSignal(`of_${name}`);
        if (actual === expected[index] || found.has(name)) return;
        found.set(
          name,
          `${name}, cycle ${cycle}: ${actual.toString(16)}, not ${expected[index].toString(16)}`,
        );
      });
      if (cycle === RESET_CYCLE) sim.reset();
      else sim.step();
    });
  } finally {
    sim.close();
  }
  return [...found.values()];
}
