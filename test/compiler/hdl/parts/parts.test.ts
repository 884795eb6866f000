import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  adderTree,
  arbiter,
  Bits,
  Bool,
  Bounded,
  defineModule,
  fires,
  several,
  SInt,
  Stream,
  UInt,
  Vec,
} from '../../../../src/compiler/hdl/index.ts';
import { crcStep } from '../../../../src/compiler/hdl/parts/crc.ts';
import { stack } from '../../../../src/compiler/hdl/parts/stack.ts';
import { running } from '../../../support/simulators.ts';

const samples = <T>(arbitrary: fc.Arbitrary<T>, numRuns = 100) => fc.sample(arbitrary, { seed: 1, numRuns });
const listOf = <T>(item: fc.Arbitrary<T>, length: number) =>
  fc.array(item, { minLength: length, maxLength: length });
const total = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

test.for([1, 2, 5, 64])('an arbiter of %i finds the first of the highest, and its payload', async (count) => {
  const sim = await running({
    inputs: { priorities: Vec(count, UInt(3)) },
    outputs: { found: Bool, index: UInt(Math.ceil(Math.log2(count))), best: UInt(3), payload: UInt(8) },
    body(m, io) {
      const payloads = io.priorities.items.map((_, index) => UInt(8).of(100 + index));
      const grant = arbiter(m, 'pick', io.priorities.items, payloads);
      io.found.set(grant.found);
      io.index.set(grant.index);
      io.best.set(grant.priority);
      io.payload.set(grant.payload);
    },
  });
  for (const priorities of [Array(count).fill(0), ...samples(listOf(fc.nat(7), count))]) {
    const priority = Math.max(...priorities);
    const index = priorities.indexOf(priority);
    sim.poke({ priorities });
    sim.expect({ found: priority > 0, index, best: priority, payload: 100 + index });
  }
});

test.for([0, 1, 2, 7])('several of %i holds from two up', async (count) => {
  const sim = await running({
    inputs: { bits: Bits(count) },
    outputs: { many: Bool },
    body: (_, io) => io.many.set(several(io.bits.bits())),
  });
  for (let bits = 0; bits < 2 ** count; bits++) {
    sim.poke({ bits });
    sim.expect({ many: (bits & (bits - 1)) !== 0 });
  }
});

test.for([[[]], [[1]], [[1, 3]], [[2, 9]]])(
  'an adder tree registered after %j is exact, a cycle late for each',
  async ([registerAfter]) => {
    const sim = await running({
      inputs: { flags: Vec(7, Bool), levels: Vec(4, SInt(5)) },
      outputs: { sum: SInt(9) },
      body(m, io) {
        const flags = io.flags.items.map((flag, index) => Bounded.flag(flag, index % 2 ? -1 : 1));
        const operands = [...flags, ...io.levels.items.map(Bounded.signed), Bounded.constant(100)];
        const sum = adderTree(m, 'partial', operands, { registerAfter });
        expect([sum.min, sum.max]).toEqual([100 - 3 - 64, 100 + 4 + 60]);
        io.sum.set(sum.toSigned(9));
      },
    });
    const sums: number[] = [];
    for (const [flags, levels] of samples(
      fc.tuple(listOf(fc.boolean(), 7), listOf(fc.integer({ min: -16, max: 15 }), 4)),
    )) {
      sums.push(100 + total(levels) + total(flags.map((flag, index) => Number(flag) * (index % 2 ? -1 : 1))));
      sim.poke({ flags, levels });
      if (sums.length > registerAfter.length) sim.expect({ sum: sums.at(-1 - registerAfter.length) });
      sim.step();
    }
  },
);

describe('Bounded', () => {
  type Operands = { u: UInt; s: SInt };
  const ENTRIES = [5, -20, 9];
  const CASES: [string, (io: Operands) => Bounded, (u: number, s: number) => number][] = [
    ['an offset', ({ u }) => Bounded.unsigned(u, 7, -3), (u) => u - 3],
    ['plus', ({ u, s }) => Bounded.unsigned(u).plus(Bounded.signed(s)).plus(9), (u, s) => u + s + 9],
    ['minus', ({ u, s }) => Bounded.signed(s).minus(Bounded.unsigned(u).times(3)), (u, s) => s - 3 * u],
    ['negate twice', ({ u }) => Bounded.unsigned(u).times(5).negate().plus(1).negate(), (u) => 5 * u - 1],
    ['a negative factor', ({ s }) => Bounded.signed(s).times(-7), (_, s) => -7 * s],
    ['a factor of zero', ({ s }) => Bounded.signed(s).times(0), () => 0],
    ['a flag', ({ u }) => Bounded.flag(u.bit(0), -4, 6).times(2), (u) => (u & 1 ? -8 : 12)],
    ['a scaled bit', ({ u }) => Bounded.flag(u.bit(1)).times(-9), (u) => (u & 2 ? -9 : 0)],
    ['a table', ({ u }) => Bounded.table(u, ENTRIES), (u) => ENTRIES[u] ?? -20],
    ['no bits', ({ s }) => Bounded.signed(s.truncate(0)), () => 0],
  ];

  test.for(CASES)('%s is exact, and its range is tight', async ([, build, calculate]) => {
    let range: number[] = [];
    const sim = await running({
      inputs: { u: UInt(3), s: SInt(3) },
      outputs: { out: SInt(12) },
      body(_, io) {
        const number = build(io);
        range = [number.min + 0, number.max + 0];
        io.out.set(number.toSigned(12));
      },
    });
    const results = Array.from({ length: 64 }, (_, code) => {
      const [u, s] = [code & 7, (code >> 3) - 4];
      sim.poke({ u, s });
      sim.expect({ out: calculate(u, s) });
      return sim.peek('out') as number;
    });
    expect(range).toEqual([Math.min(...results), Math.max(...results)]);
  });

  test('refuses what a double cannot count exactly', () => {
    expect(() => Bounded.constant(3).times(0.5)).toThrow('a Bounded cannot work with 0.5');
    expect(() => Bounded.unsigned(UInt(64).zero)).toThrow('a Bounded cannot work with 1844');
  });
});

test('a stack gives its top straight after a pop, and a cycle later after a push', async () => {
  const sim = await running({
    inputs: { push: Bool, pop: Bool, entry: UInt(8) },
    outputs: { last: UInt(8) },
    body(m, { push, pop, entry, last }) {
      const size = m.reg('size', UInt(3));
      m.when(push, () => size.set(size.add(1))).elseWhen(pop, () => size.set(size.sub(1)));
      last.set(stack(m, 'entries', entry, { push, pop, size }));
    },
  });
  const model: number[] = [];
  samples(fc.constantFrom('push', 'pop', 'wait'), 250).forEach((wish, entry) => {
    const [push, pop] = [wish === 'push' && model.length < 7, wish === 'pop' && model.length > 0];
    sim.poke({ push, pop, entry });
    sim.step();
    if (push) model.push(entry);
    if (pop) model.pop();
    if (!push && model.length > 0) sim.expect({ last: model.at(-1) });
  });
});

test.for([1, 4, 8])('a CRC-32 taken %i bits at a time has the published check value', async (width) => {
  const sim = await running({
    inputs: { data: Bits(width) },
    outputs: { check: Bits(32) },
    body(m, io) {
      const crc = m.reg('crc', Bits(32), { init: 0xffffffff });
      crc.set(crcStep(crc, io.data, 0xedb88320));
      io.check.set(crc.not());
    },
  });
  for (const byte of Buffer.from('123456789')) {
    for (let low = 0; low < 8; low += width) {
      sim.poke({ data: (byte >> low) % 2 ** width });
      sim.step();
    }
  }
  sim.expect({ check: 0xcbf43926 });
});

test('set connects streams, with ready running backwards, and fires counts what moves', async () => {
  const ports = { inputs: { source: Stream(UInt(8)) }, outputs: { sink: Stream(UInt(8)) } };
  const pipe = defineModule('pipe', { ...ports, body: (_, io) => io.sink.set(io.source) });
  const sim = await running({
    inputs: ports.inputs,
    outputs: { ...ports.outputs, moves: Bool },
    body(m, io) {
      io.sink.set(m.instance('pipe', pipe, { source: io.source }).sink);
      io.moves.set(fires(io.source));
    },
  });
  for (const valid of [false, true]) {
    for (const ready of [false, true]) {
      sim.poke({ source: { valid, data: 9 }, sink: { ready } });
      sim.expect({ source: { ready }, sink: { valid, data: 9 }, moves: valid && ready });
    }
  }
});
