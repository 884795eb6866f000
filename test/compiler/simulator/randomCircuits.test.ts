import { expect, test } from 'vitest';
import {
  Bits,
  Bool,
  countOnes,
  defineModule,
  elaborate,
  mux,
  pack,
  UInt,
  Vec,
} from '../../../src/compiler/hdl/index.ts';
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

test('a rehearsal changes the program, but no value', async () => {
  let changed = 0;
  for (let seed = 0; seed < 20 * scale; seed++) {
    const [netlist, dice] = [randomNetlist(seed), new Dice(seed)];
    const plain = compileNetlist(netlist);
    const driven = [...plain.signals].filter(([, { input }]) => input && dice.below(2) > 0);
    const inputs = Object.fromEntries(
      driven.map(([path, { width }]) => [
        path,
        Array.from({ length: 30 }, () => Number(dice.bits(Math.min(width, 32)))),
      ]),
    );
    const rehearsed = compileNetlist(netlist, { rehearsal: { cycles: 30, inputs } });
    if (rehearsed.wasm.length < plain.wasm.length) changed++;
    await compare(seed, netlist, rehearsed, [0]);
  }
  expect(changed).toBeGreaterThan(10);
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

/** A case for each of the compilers' shortcuts, and beside it one that only looks like it. */
const shortcuts = defineModule('shortcuts', {
  inputs: { go: Bool, other: Bool, place: UInt(2), square: UInt(6), data: UInt(40), lit: Bits(64) },
  outputs: {
    rows: Bits(4 * 40),
    delays: Bits(3),
    count: UInt(3),
    chosen: UInt(40),
    element: Bits(2),
    fetched: Bits(4 * 40),
  },
  body(m, io) {
    const rows = [io.go, io.go, io.go, io.other].map((enable, index) => {
      const memory = m.memory(`memory${index}`, UInt(40), 4, { contents: [index + 1, 7] });
      m.when(enable, () => memory.write(io.place, io.data.add(index)));
      return memory.at(index === 2 ? io.place.not() : io.square.slice(0, 2));
    });
    io.rows.set(pack(rows));

    const delays = [false, false, true].map((init, index) =>
      m.reg(`delay${index}`, Bool, { reset: false, init }),
    );
    for (const delay of delays) delay.set(io.go);
    io.delays.set(pack(delays));
    io.count.set(countOnes(io.square));

    const hidden = m.memory('hidden', UInt(40), 4);
    m.when(io.other, () => hidden.write(io.place, io.data));
    const costly = (start: UInt) =>
      [1, 2, 3, 4, 5, 6].reduce((sum, step) => sum.add(step).xor(io.data), start);
    io.chosen.set(mux(io.go, costly(mux(delays[0], costly(hidden.at(0)), 5)), 9));

    // Rows that go straight into registers: always, when enabled, when not, and from a table.
    const contents = Array.from({ length: 64 }, (_, row) => 0x1_0203_0405 * row);
    const [ram, rom] = ['ram', 'rom'].map((name) => m.memory(name, UInt(40), 64, { contents }));
    m.when(io.other, () => ram.write(io.place.extend(6), io.data));
    io.fetched.set(
      pack([
        ram.read('ever', io.square.shr(4)),
        ram.read('enabled', io.place.extend(6), io.go),
        ram.read('disabled', io.place.not().extend(6), io.go.not()),
        rom.read('looked', io.square),
      ]),
    );

    const { pairs } = m.row('each', 64, ({ index }) => {
      const pair = m.reg('pair', Bits(2));
      pair.set(pack([io.lit.bit(index), pair.bit(0).xor(io.go)]));
      return { pairs: pair };
    });
    io.element.set(Vec(64, Bits(2)).from(pairs).at(io.square));
  },
});

test.for([1, 128] as const)('the shortcuts change no value in %i lane(s)', async (lanes) => {
  const netlist = elaborate(shortcuts);
  const program = compileNetlist(netlist, { lanes });
  const flat = { top: netlist.top, modules: [flatten(netlist)] };
  for (let seed = 0; seed < 10; seed++) await compare(seed, flat, program, lanes === 1 ? [0] : [0, 127]);
});
