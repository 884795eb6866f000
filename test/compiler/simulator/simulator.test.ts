import { describe, expect, test } from 'vitest';
import { type CompileOptions, compileNetlist } from '../../../src/compiler/simulator/compile.ts';
import { Simulator } from '../../../src/compiler/simulator/simulator.ts';
import { Sketch } from '../../support/randomNetlist.ts';

const load = (sketch: Sketch, options: CompileOptions) =>
  Simulator.load(structuredClone(compileNetlist(sketch.netlist(), options)));

function accumulator() {
  const m = new Sketch();
  const total = m.add({ op: 'register', initial: 5n }, 32, [], 'total');
  m.connect(total, m.add('add', 32, [total, m.input('step', 32)], 'next'));
  m.output('sum', total);
  m.input('wide', 40);
  return m;
}

describe.for([1, 128] as const)('with %i lane(s)', (lanes) => {
  test('a snapshot holds registers, inputs and the cycle', async () => {
    const simulator = await load(accumulator(), { lanes, observe: ['next'] });
    simulator.poke('step', -1);
    simulator.step(2);
    const snapshot = simulator.snapshot();
    simulator.poke('step', 100);
    simulator.step(3);
    expect(simulator.peek('sum', lanes - 1)).toBe(303n);
    simulator.restore(snapshot);
    expect([simulator.cycle, simulator.peek('sum'), simulator.peek('next')]).toEqual([2, 3n, 2n]);
  });

  test('handles reach one lane, all lanes, and one bit of 32 lanes', async () => {
    const simulator = await load(accumulator(), { lanes });
    const [step, sum] = [simulator.signal('step'), simulator.signal('sum')];
    const steps = Uint32Array.from({ length: lanes }, (_, lane) => 0xf000_0000 + lane);
    step.setAll(steps);
    simulator.step();
    const sums = new Uint32Array(lanes);
    sum.getAll(sums);
    expect(sums).toEqual(steps.map((value) => value + 5));
    expect(sum.getLanes(0)).toBe(lanes === 1 ? 1 : 0x5555_5555);
    step.set(0);
    step.setLanes(0, 1, 4);
    simulator.step();
    expect(sum.get()).toBe(0xf000_0015);
  });

  test('a skip ends before the edge at which any lane is high, or at its limit', async () => {
    const m = accumulator();
    const count = m.add({ op: 'register', initial: 0n }, 8, [], 'count');
    m.connect(count, m.add('add', 8, [count, m.input('stride', 8)]));
    m.output('half', m.add({ op: 'slice', low: 7 }, 1, [count]));
    const simulator = await load(m, { lanes });
    simulator.poke('step', 1);
    simulator.poke('stride', 8, lanes - 1);
    const skips = [0, 10, 100, 100].map((limit) => simulator.skipWhileLow('half', limit));
    expect(skips).toEqual([0, 10, 6, 0]);
    expect([simulator.cycle, simulator.peek('sum'), simulator.peek('half', lanes - 1)]).toEqual([
      16,
      21n,
      1n,
    ]);
  });

  test('misuse is named', async () => {
    const simulator = await load(accumulator(), { lanes });
    expect(() => simulator.peek('next')).toThrow('next is neither a port nor an observed signal');
    expect(() => simulator.poke('sum', 1)).toThrow('sum is not an input');
    expect(() => simulator.poke('step', 2 ** 32)).toThrow('4294967296 does not fit step');
    expect(() => simulator.poke('step', 0.5)).toThrow('0.5 does not fit step');
    expect(() => simulator.peek('sum', lanes)).toThrow(`no lane ${lanes}`);
    expect(() => simulator.signal('wide')).toThrow('wide has 40 bits');
    expect(() => simulator.step(-1)).toThrow('Cannot step -1 cycles');
    expect(() => load(accumulator(), { lanes, observe: ['nxet'] })).toThrow('no signal nxet');
  });

  test('a chain of 100,000 operations compiles', async () => {
    const m = new Sketch();
    const [a, b] = [m.input('a', 1), m.input('b', 1)];
    let value = a;
    for (let link = 0; link < 50_000; link++) value = m.add('xor', 1, [m.add('and', 1, [value, a]), b]);
    m.output('y', value);
    const simulator = await load(m, { lanes });
    simulator.poke('a', 1);
    simulator.poke('b', 1);
    expect(simulator.peek('y')).toBe(1n);
    simulator.poke('a', 0);
    simulator.poke('b', 0);
    expect(simulator.peek('y')).toBe(0n);
  });

  test('a bus may feed itself while no bit does', async () => {
    const m = new Sketch();
    const x = m.input('x', 8);
    const seen = m.add('or', 8);
    m.connect(seen, x, m.add('concat', 8, [m.add({ op: 'const', value: 0n }, 1), m.slice(seen, 0, 7)]));
    m.output('fromLowestBit', seen);
    const simulator = await load(m, { lanes });
    simulator.poke('x', 0b0010_0100);
    expect(simulator.peek('fromLowestBit')).toBe(0b1111_1100n);
  });
});

test('a loop is reported by the names on it', () => {
  const inner = new Sketch('inner');
  inner.output('q', inner.add('not', 1, [inner.input('d', 1)]));
  const m = new Sketch();
  const ring = m.add({ op: 'instanceOutput', instance: 0, port: 'q' }, 1, [], 'ring');
  m.instances.push({ name: 'gate', module: 'inner', inputs: { d: ring } });
  expect(() => compileNetlist(m.netlist(inner))).toThrow('combinational loop: ring -> gate.d -> ring');
});

test('a loop of plain wires is reported', () => {
  const m = new Sketch();
  m.add('wire', 2, [1], 'a');
  m.output('b', m.add('wire', 2, [0], 'b'));
  expect(() => compileNetlist(m.netlist())).toThrow(/combinational loop: .*a\[0\] -> b\[0\]/);
});
