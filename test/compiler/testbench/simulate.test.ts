import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi, type TestContext } from 'vitest';
import {
  Bool,
  defineModule,
  Enum,
  fires,
  SInt,
  Stream,
  Struct,
  UInt,
  Vec,
} from '../../../src/compiler/hdl/index.ts';
import { SimulationError } from '../../../src/compiler/testbench/kernel.ts';
import { simulate, type SimulateOptions } from '../../../src/compiler/testbench/simulate.ts';
import { temporaryFolder } from '../../../src/platform/files.ts';
import { needs } from '../../support/programs.ts';

const Sample = Struct({ colour: Enum('Colour', ['red', 'green', 'blue']), level: SInt(8) });

/** One circuit with every kind of port, so that each simulator builds once. */
const gadget = defineModule('gadget', {
  inputs: { enable: Bool, sample: Sample, pair: Vec(2, SInt(4)), wide: UInt(171), source: Stream(UInt(8)) },
  outputs: {
    count: UInt(16),
    negated: Sample,
    swapped: Vec(2, SInt(4)),
    next: UInt(171),
    sink: Stream(UInt(8)),
  },
  body(m, io) {
    const ticks = m.reg('ticks', UInt(16), { init: 5 });
    m.when(io.enable, () => ticks.set(ticks.add(1)));
    io.count.set(ticks);
    io.negated.set({ colour: io.sample.colour, level: io.sample.level.neg() });
    io.swapped.set([io.pair.at(1), io.pair.at(0)]);
    io.next.set(io.wide.add(1));

    const { full, held } = m.regs({ full: Bool, held: UInt(8) });
    io.source.ready.set(full.not());
    io.sink.valid.set(full);
    io.sink.data.set(held);
    m.when(fires(io.sink), () => full.set(false));
    m.when(fires(io.source), () => {
      full.set(true);
      held.set(io.source.data.add(1));
    });
  },
});

const PROGRAMS = { sim: [], verilator: ['verilator', 'make'], icarus: ['iverilog', 'vvp'] };

async function start(context: TestContext, options: SimulateOptions = {}) {
  needs(context, ...PROGRAMS[options.simulator ?? 'sim']);
  const sim = await simulate(gadget, options);
  onTestFinished(() => sim.close());
  return sim;
}

describe.for<SimulateOptions>([
  { simulator: 'sim' },
  { simulator: 'sim', throughVerilog: true },
  { simulator: 'verilator' },
  { simulator: 'icarus' },
])('%j', (options) => {
  test('ports take and give plain values, with blanks in the paths of its builds', async (context) => {
    const blank = join(temporaryFolder(), 'with blank');
    mkdirSync(blank);
    vi.stubEnv('TMPDIR', blank);
    onTestFinished(() => void vi.unstubAllEnvs());
    const sim = await start(context, options);
    sim.poke({ sample: { colour: 'blue', level: 100 }, pair: [-8, 7], wide: 2n ** 170n - 1n });
    expect(sim.peek('negated')).toEqual({ colour: 'blue', level: -100 });
    expect([sim.peek('swapped'), sim.peek('next'), sim.cycle]).toEqual([[7, -8], 2n ** 170n, 0]);
    sim.poke({ sample: { level: -3 } });
    expect(sim.peek('negated')).toEqual({ colour: 'blue', level: 3 });
    expect(sim.peek('source')).toEqual({ valid: false, data: 0, ready: true });
  });

  test('steps are edges, and a reset takes one', async (context) => {
    const sim = await start(context, options);
    sim.poke({ enable: true });
    sim.step(1000);
    expect(sim.stepUntil({ count: 1010 })).toBe(5);
    sim.reset();
    expect([sim.peek('count'), sim.cycle]).toEqual([5, 1006]);
  });

  test('streams move their items, and time out when stuck', async (context) => {
    const sim = await start(context, options);
    sim.offer('source', [1, 2, 255]);
    sim.step(10);
    expect(sim.receive('sink', 3)).toEqual([2, 3, 0]);
    expect(() => sim.receive('sink', 1, { timeout: 4 })).toThrow(
      'gadget, cycle 19: after waiting 4 cycles, sink has given 0 of 1 items.',
    );
    sim.send('source', [7]);
    expect(() => sim.send('source', [8, 9], { timeout: 3 })).toThrow(
      'gadget, cycle 23: after waiting 3 cycles, source has not taken its last 2 of 2 items.',
    );
    expect(sim.receive('sink', 3)).toEqual([8, 9, 10]);
  });

  test('a failed expectation names the signal and the cycle, and leaves a waveform', async (context) => {
    const vcd = join(temporaryFolder(), 'gadget.vcd');
    const sim = await start(context, { ...options, vcd });
    sim.poke({ enable: true, pair: [1, 2], sample: { colour: 'green' } });
    sim.step(2);
    sim.expect({ count: 7n, negated: { colour: 'green' } });
    expect(() => sim.expect({ count: 7, negated: { colour: 'red' }, swapped: [2, -1] })).toThrow(
      new SimulationError("gadget, cycle 2: negated.colour is 'green', not 'red'; swapped[1] is 1, not -1."),
    );
    const text = readFileSync(vcd, 'utf8');
    const [, code] = /\$var wire 16 (\S+) count /.exec(text)!;
    const counts = text.split('\n').filter((line) => line.startsWith('b') && line.endsWith(` ${code}`));
    expect(counts.slice(-3).map((line) => parseInt(line.slice(1), 2))).toEqual([5, 6, 7]);
  });
});

test('the built-in simulator sees inner signals', async (context) => {
  expect((await start(context)).peekSignal('ticks')).toBe(5n);
});

test('mistakes are named, and change nothing', async (context) => {
  const sim = await start(context);
  const anyPort = (name: string) => name as never;
  expect(() => sim.poke({ count: 1 })).toThrow('Cannot poke count: it is an output.');
  expect(() => sim.poke({ source: { valid: true, ready: true } })).toThrow('Cannot poke source.ready');
  expect(() => sim.poke({ sample: { level: 128 } })).toThrow('sample_level: 128 does not fit SInt(8)');
  expect(() => sim.poke({ sample: { levle: 1 } as never })).toThrow('leave out levle');
  expect(() => sim.offer('source', [1, 256])).toThrow('256 does not fit UInt(8)');
  expect(() => sim.peek(anyPort('cuont'))).toThrow('gadget has no port "cuont". It has enable, sample');
  expect(() => sim.peekSignal('tocks')).toThrow('gadget has no signal "tocks"');
  expect(() => sim.send(anyPort('sink'), [])).toThrow('The port sink of gadget is not an input stream.');
  expect(() => sim.step(-1)).toThrow('The number of cycles must be a whole number, 0 or more, not -1.');
  expect(() => sim.stepUntil({ count: 6 }, { timeout: 2 })).toThrow(
    'after waiting 2 cycles, count is 5, not 6',
  );
  sim.expect({ source: { valid: false }, sample: { level: 0 } });
  sim.close();
  expect(() => sim.step()).toThrow('The simulation of gadget is closed.');
  await expect(simulate(gadget, { simulator: 'spice' as never })).rejects.toThrow(
    'There is no simulator "spice"',
  );
});
