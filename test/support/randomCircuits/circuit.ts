/** Random modules. */
import { defineModule } from '../../../src/compiler/hdl/index.ts';
import { Body, sequence, type Circuit } from './body.ts';
import { STRUCTURES } from './structures.ts';
import type { Term, Wires } from './terms.ts';
import { fieldsOf, numberType, randomType, type Dice } from './types.ts';

export function randomCircuit(name: string, dice: Dice, note: (feature: string) => void, depth = 2): Circuit {
  const body = new Body(dice, note);
  const inputs = [numberType('Bits', dice.between(40, 200)), randomType(dice)];
  inputs.forEach((type, i) => body.know(`f${i}`, type));
  /** Every declared signal is an output, so that no fault in it can hide. */
  const results: Term[] = [];
  dice.list(depth === 2 ? 1 : 0, depth === 2 ? 2 : 1, (index) => {
    const kind = dice.pick(['wire', 'named', 'register', 'register', 'delay', 'memory', 'instance'] as const);
    if (kind !== 'instance' || depth === 0) {
      body[kind === 'instance' ? 'named' : kind](`s${index}`);
      return results.push(body.terms.known.at(-1)!);
    }
    const child = randomCircuit(`${name}_${index}`, dice, note, depth - 1);
    return dice.list(1, dice.oneIn(4) ? 2 : 1, (copy) => {
      body.instance(`u${index}_${copy}`, child);
      results.push(...body.terms.known.slice(-child.outputs.length));
    });
  });
  results.push(body.terms.expression(randomType(dice), depth === 2 ? 4 : 2));
  const steps = [...body.steps, ...body.updates.map((update) => update())];
  // Drawn last, so that the seeds which tests name keep their first part.
  if (depth === 2) {
    const [kind, structure] = dice.pick(Object.entries(STRUCTURES));
    const { step, outputs } = structure(body, 'x');
    note(kind);
    steps.push(step);
    results.push(...outputs);
  }
  const whole = sequence(steps);
  const definition = defineModule(name, {
    inputs: fieldsOf(inputs.map(({ shape }) => shape)),
    outputs: Object.fromEntries(results.map(({ type }, i) => [`out${i}`, type.shape])),
    body(m, io) {
      const wires = new Map(Object.entries(io)) as Wires;
      whole.build(m, wires);
      results.forEach((term, i) => wires.get(`out${i}`)!.set(term.build(wires)));
    },
  });
  const run: Circuit['run'] = (given, cycle) => {
    const values = new Map(Object.entries(fieldsOf(given)));
    whole.run({ ...cycle, values });
    return results.map((term) => term.evaluate(values));
  };
  return { definition, inputs, outputs: results.map(({ type }) => type), run };
}
