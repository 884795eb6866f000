import { describe, expect, test } from 'vitest';
import { Bits, Bool, defineModule, elaborate, UInt, Vec } from '../../../src/compiler/hdl/index.ts';
import { simulate } from '../../../src/compiler/testbench/simulate.ts';
import { emitVerilog } from '../../../src/compiler/verilog/emit.ts';
import { locate, sourceMap } from '../../../src/compiler/verilog/sourceMap.ts';
import { problems, untyped } from '../../support/problems.ts';

/** Light falls down each column until a wall stops it. */
const lamps = (rows: number, columns: number) =>
  defineModule('lamps', {
    inputs: { lamps: Bits(rows * columns), walls: Bits(rows * columns) },
    outputs: { lit: Bits(rows * columns) },
    body(m, io) {
      const { shining } = m.grid('place', { rows, columns }, (at) => {
        const { light } = m.wires({ light: Bool });
        light.set(
          io.lamps.bit(at.index).or(at.neighbour(light, { rows: -1 }).unless(io.walls.bit(at.index))),
        );
        return { shining: light };
      });
      io.lit.set(Bits(rows * columns).from(shining));
    },
  });

test.for([false, true])(
  'a signal crosses a grid in one cycle, and has one path, through Verilog %s',
  async (throughVerilog) => {
    const sim = await simulate(lamps(4, 3), { throughVerilog });
    sim.poke({ lamps: 0b000_000_100_011, walls: 0b000_010_000_000 });
    expect(sim.peek('lit')).toBe(0b101_101_111_011);
    expect([7, 9].map((index) => sim.peekSignal(`place[${index}].light`))).toEqual([0n, 1n]);
  },
);

test("a loop's position reads 0 past the end of a bus, as any index does", async () => {
  const copier = defineModule('copier', {
    inputs: { nibble: UInt(4) },
    outputs: { out: Bits(5) },
    body(m, io) {
      io.out.set(Bits(5).from(m.row('each', 5, ({ index }) => ({ flag: io.nibble.bit(index) })).flag));
    },
  });
  const sim = await simulate(copier);
  sim.poke({ nibble: 0b1101 });
  expect(sim.peek('out')).toBe(0b01101);
});

test('a larger grid takes no more lines', () => {
  const [small, large] = [lamps(2, 2), lamps(16, 16)].map(
    (grid) => emitVerilog(elaborate(grid)).files['cassius_lamps.v'],
  );
  expect(large.split('\n')).toHaveLength(small.split('\n').length);
  expect(large).toContain('ROW > 0 ? place[(i - 16) & 255].light');
});

test('the source map leads from any copy to its line', () => {
  const map = sourceMap(elaborate(lamps(2, 2)));
  expect(locate(map, 'place[3].light')).toBe(map.modules.cassius_lamps.signals['place[].light']);
  expect(locate(map, 'place[3].light')).not.toBe(locate(map, 'place'));
});

test.for([1, 2, 3, 5, 6, 8])('a tree of %i keeps its leaves in order', async (count) => {
  const digits = defineModule('digits', {
    inputs: { digits: Vec(count, UInt(4)) },
    outputs: { number: UInt(32) },
    body(m, io) {
      const root = m.tree('node', count, {
        leaf: (index) => ({ value: io.digits.at(index).extend(32), length: UInt(6).of(4) }),
        branch: (lower, upper) => ({
          value: lower.value.or(upper.value.shl(lower.length)),
          length: lower.length.add(upper.length),
        }),
      });
      io.number.set(root.value);
    },
  });
  const sim = await simulate(digits);
  sim.poke({ digits: [1, 2, 3, 4, 5, 6, 7, 8].slice(0, count) });
  expect(sim.peek('number').toString(16)).toBe('87654321'.slice(-count));
});

describe('a mistake in a loop is named', () => {
  test.for<[string, Parameters<typeof problems>[0], RegExp]>([
    [
      'setting a signal outside',
      (m, io) => void m.row('each', 2, () => (io.out.set(1), {})),
      /top\.each\.out: a loop cannot assign a signal that is declared outside it/,
    ],
    [
      'keeping a value from inside',
      (m, io) => {
        let kept = io.octet;
        m.row('each', 2, () => ((kept = io.octet.add(m.wire('inner', io.octet))), {}));
        io.out.set(kept);
      },
      /top\.each\.inner is used outside its loop Fix: return it/,
    ],
    ['no copies', (m) => void m.row('each', 0, () => ({})), /top\.each: this loop cannot have 0 copies/],
    [
      'too many',
      (m) => void m.grid('each', { rows: 64, columns: 64 }, () => ({})),
      /cannot have 4096 copies/,
    ],
    [
      'a bare value for a result',
      (m, io) => void m.row('each', 2, () => untyped(io.go)),
      /must return an object of values, not Bool/,
    ],
    [
      'a name that would hide another',
      (m, io) => void (io.out.set(0), m.row('each', 2, () => (m.wire('go', io.go), {}))),
      /top\.each\.go: this name is already taken/,
    ],
    [
      'a state machine',
      (m) => void m.row('each', 2, () => (m.fsm('state', { idle: { exits: [] } }), {})),
      /a state machine cannot be declared in a loop/,
    ],
    [
      'neighbours that feed each other',
      (m, io) => {
        io.out.set(0);
        m.row('each', 2, (at) => {
          const { on } = m.wires({ on: Bool });
          on.set(at.neighbour(on, 1).or(at.neighbour(on, -1)));
          return {};
        });
      },
      /combinational loop: each\[\d\]\.on -> each\[\d\]\.on -> each\[\d\]\.on/,
    ],
  ])('%s', ([, body, message]) => {
    expect(problems(body)).toEqual([expect.stringMatching(message)]);
  });
});
