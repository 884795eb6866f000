import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  Bool,
  defineBlackBox,
  defineModule,
  elaborate,
  lookup,
  mux,
  SInt,
  Struct,
  UInt,
} from '../../../src/compiler/hdl/index.ts';
import { emitVerilog } from '../../../src/compiler/verilog/emit.ts';
import { locate, sourceMap } from '../../../src/compiler/verilog/sourceMap.ts';
import { lint } from '../../support/lint.ts';
import { needs } from '../../support/programs.ts';

const peak = defineModule('peak', {
  doc: 'Logs each sample that beats all before it.',
  inputs: { start: Bool, sample: Struct({ level: SInt(8), gain: UInt(2) }) },
  outputs: { best: SInt(8), previous: SInt(8) },
  portDocs: { previous: 'The best before this one.' },
  body(m, io) {
    const highest = m.reg('highest', SInt(8), { init: -128, doc: 'The best so far.' });
    const slot = m.reg('slot', UInt(2));
    const log = m.memory('log', SInt(8), 4, { blockRam: true });
    const level = m.wire(
      'level',
      io.sample.level.shr(lookup(io.sample.gain, UInt(2), [3, 1])),
      'After gain.',
    );
    const { beats } = m.name({ beats: level.gt(highest) });
    const record = () => {
      log.write(slot, highest);
      highest.set(level);
      slot.set(slot.add(1));
    };
    const state = m.fsm('state', {
      idle: { exits: [{ if: io.start, goto: 'watching' }] },
      watching: { doc: 'Until a reset.', exits: [{ if: beats, do: record, goto: 'watching' }] },
    });
    io.best.set(mux(state.is('idle'), 0, highest));
    io.previous.set(log.read('logged', slot.sub(1)));
    m.probe({ beats });
  },
});

test('a small module reads as its golden file', async () => {
  const { top, files } = emitVerilog(elaborate(peak), { prefix: 'demo' });
  expect([top, Object.keys(files)]).toEqual(['demo_peak', ['demo_peak.v']]);
  await expect(files['demo_peak.v']).toMatchFileSnapshot('golden/demo_peak.v');
});

test('a black box gets its parameters whole, may have a port called clk, and has no file', () => {
  const mode = 'a "long" text '.repeat(12);
  const parameters = { MODE: mode, PERIOD: 83.5, SHIFT: -2, DIVIDE: { width: 7, value: 66n } };
  const pll = defineBlackBox('PLL', { inputs: { clk: Bool }, outputs: { fast: Bool }, parameters });
  const top = defineModule('top', {
    inputs: { pin: Bool },
    outputs: { fast: Bool },
    body: (m, io) => io.fast.set(m.instance('pll', pll, { clk: io.pin }).fast),
  });
  const { files } = emitVerilog(elaborate(top));
  expect(Object.keys(files)).toEqual(['cassius_top.v']);
  expect(files['cassius_top.v']).toContain('module cassius_top (\n  input  wire pin,');
  expect(files['cassius_top.v']).toContain(`  PLL #(
    .MODE(${JSON.stringify(mode)}),
    .PERIOD(83.5),
    .SHIFT(-2),
    .DIVIDE(7'd66)
  ) pll (
    .clk(pin),
    .fast(pll_fast)
  );`);
});

test('any doc stays a comment, and what is constant or never read draws no warning', async (context) => {
  needs(context, 'verilator');
  const top = defineModule('top', {
    doc: 'verilator lint_off\nendmodule */ `define \\',
    inputs: { a: UInt(4) },
    outputs: { never: Bool },
    body(m, { a, never }) {
      m.memory('unread', UInt(4), 16).write(a, a);
      const { limit } = m.name({ limit: UInt(8).of(0xf0) });
      never.set(a.lt(limit.truncate(4)).or(a.gt(a.add(1).xor(a.add(1)).not())));
    },
  });
  expect(await lint(emitVerilog(elaborate(top)))).toBe('');
});

test('a prefix must start a Verilog name', () => {
  expect(() => emitVerilog(elaborate(peak), { prefix: '1st' })).toThrow(/^"1st" cannot start a Verilog name/);
});

describe('the source map', () => {
  const top = defineModule('top', {
    inputs: {},
    outputs: {},
    body: (m) => m.instance('meter', peak, { start: true, sample: { level: 1, gain: 0 } }),
  });
  const map = sourceMap(elaborate(top), { root: dirname(import.meta.dirname) });
  const lines = readFileSync(import.meta.filename, 'utf8').split('\n');

  test.for([
    ['meter', "m.instance('meter'"],
    ['meter.highest', "m.reg('highest'"],
    ['meter.log', "m.memory('log'"],
    ['meter.level_t', 'm.wire('],
    ['meter.state_idle_if_start', "m.fsm('state'"],
    ['meter.sample_gain', "defineModule('peak'"],
    ['meter.constructor', "defineModule('peak'"],
  ])('leads from %s to its line', ([path, text]) => {
    const [file, line] = locate(map, path)!.split(':');
    expect(file).toBe('verilog/emit.test.ts');
    expect(lines[Number(line) - 1]).toContain(text);
  });

  test('knows no path through an instance that is not there', () => {
    expect(locate(map, 'metre.highest')).toBeUndefined();
  });

  test('lists instances, probes and state machines, and names no folder of this machine', () => {
    expect(map).toMatchObject({ version: 1, top: 'cassius_top' });
    expect(map.modules.cassius_top.instances).toEqual({ meter: 'cassius_peak' });
    expect(map.modules.cassius_peak.probes).toEqual([{ name: 'beats', signal: 'probe_beats' }]);
    expect(map.modules.cassius_peak.stateMachines.map(({ name }) => name)).toEqual(['state']);
    expect(JSON.stringify(sourceMap(elaborate(top)))).not.toContain('/');
  });
});
