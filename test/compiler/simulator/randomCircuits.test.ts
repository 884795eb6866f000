import { expect, test } from 'vitest';
import { compileNetlist } from '../../../src/compiler/simulator/compile.ts';
import { Simulator } from '../../../src/compiler/simulator/simulator.ts';
import { evaluateNetlist } from '../../support/evaluateNetlist.ts';
import { Dice, randomNetlist } from '../../support/randomNetlist.ts';

const scale = Number(process.env.CASSIUS_FUZZ_SCALE ?? 1);

test.for([
  { lanes: 1, watched: [0], circuits: 60 },
  { lanes: 128, watched: [0, 41, 64, 127], circuits: 10 },
] as const)('$lanes lane(s) agree with the plain evaluator', async ({ lanes, watched, circuits }) => {
  for (let seed = 0; seed < circuits * scale; seed++) {
    const netlist = randomNetlist(seed);
    const program = compileNetlist(netlist, { lanes, observe: seed % 3 ? 'all' : 'ports' });
    const simulator = await Simulator.load(program);
    const twins = watched.map((lane) => ({ lane, twin: evaluateNetlist(netlist) }));
    const dice = new Dice(seed);
    for (let round = 0; round < 16; round++) {
      for (const { lane, twin } of twins) {
        // Most inputs hold still, so that logic gets skipped.
        for (const [path, { width, input }] of program.signals) {
          if (!input || dice.below(3) > 0) continue;
          const value = dice.bits(width);
          simulator.poke(path, value, lane);
          twin.poke(path, value);
        }
        const wrong = [...program.signals.keys()].filter(
          (path) => simulator.peek(path, lane) !== twin.peek(path),
        );
        expect(wrong, `seed ${seed}, round ${round}, lane ${lane}`).toEqual([]);
      }
      const cycles = dice.below(3);
      simulator.step(cycles);
      for (const { twin } of twins) twin.step(cycles);
    }
  }
});
