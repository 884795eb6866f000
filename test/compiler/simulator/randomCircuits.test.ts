import { expect, test } from 'vitest';
import type { Netlist } from '../../../src/compiler/hdl/netlist.ts';
import { compileNetlist, type Program } from '../../../src/compiler/simulator/compile.ts';
import { flatten } from '../../../src/compiler/simulator/flatten.ts';
import { Simulator } from '../../../src/compiler/simulator/simulator.ts';
import { evaluateNetlist } from '../../support/evaluateNetlist.ts';
import { Dice, randomArray, randomNetlist } from '../../support/randomNetlist.ts';

const scale = Number(process.env.CASSIUS_FUZZ_SCALE ?? 1);

async function compare(seed: number, netlist: Netlist, program: Program, watched: readonly number[]) {
  const simulator = await Simulator.load(program);
  const twins = watched.map((lane) => ({ lane, twin: evaluateNetlist(netlist) }));
  const dice = new Dice(seed);
  for (let round = 0; round < 12; round++) {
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

test.for([
  { lanes: 1, watched: [0], circuits: 60 },
  { lanes: 128, watched: [0, 41, 64, 127], circuits: 10 },
] as const)('$lanes lane(s) agree with the plain evaluator', async ({ lanes, watched, circuits }) => {
  for (let seed = 0; seed < circuits * scale; seed++) {
    const netlist = randomNetlist(seed);
    await compare(
      seed,
      netlist,
      compileNetlist(netlist, { lanes, observe: seed % 3 ? 'all' : 'ports' }),
      watched,
    );
  }
});

test('arrays of like cells agree with the plain evaluator, with their hierarchy and without', async () => {
  for (let seed = 0; seed < 12 * scale; seed++) {
    const netlist = randomArray(seed);
    const flat = { top: netlist.top, modules: [flatten(netlist)] };
    await compare(
      seed,
      netlist,
      seed % 2 ? compileNetlist(flat) : compileNetlist(netlist, { observe: 'all' }),
      [0],
    );
  }
});
