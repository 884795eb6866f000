import { expect, test } from 'vitest';
import { VcdWriter } from '../../../src/compiler/simulator/vcd.ts';

test('a dump nests scopes, draws the clock and writes only changes', () => {
  const signals = [
    { path: 'fifo.count', width: 4 },
    { path: 'is ready', width: 1 },
  ];
  const writer = new VcdWriter(signals, { clock: 'clk' });
  writer.sample([5n, null], 3);
  writer.sample([5, 1]);
  expect(writer.finish().trimEnd().split('\n')).toEqual([
    '$timescale 1ns $end',
    '$scope module top $end',
    '$var wire 1 " is_ready $end',
    '$var wire 1 # clk $end',
    '$scope module fifo $end',
    '$var wire 4 ! count [3:0] $end',
    '$upscope $end',
    '$upscope $end',
    '$enddefinitions $end',
    ...['#30', 'b101 !', 'x"', '1#', '#35', '0#'],
    ...['#40', '1"', '1#', '#45', '0#', '#50'],
  ]);
});

test('many signals get distinct codes', () => {
  const writer = new VcdWriter(Array.from({ length: 9000 }, (_, index) => ({ path: `s${index}`, width: 1 })));
  const codes = [...writer.drain().matchAll(/\$var wire 1 (\S+)/g)].map((match) => match[1]);
  expect(new Set(codes).size).toBe(9000);
});
