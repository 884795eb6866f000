import { describe, expect, it } from 'vitest';
import { elaborate } from '../../../../src/compiler/hdl/index.ts';
import type { Program } from '../../../../src/compiler/simulator/program.ts';
import { flatten } from '../../../../src/compiler/simulator/flatten.ts';
import { Simulator } from '../../../../src/compiler/simulator/simulator.ts';
import { readVerilog } from '../../../../src/compiler/toolchain/readVerilog.ts';
import { sourceMap } from '../../../../src/compiler/verilog/sourceMap.ts';
import { chooseFaults, type Fault } from '../../../../src/host/verify/mutate/faults.ts';
import { Places } from '../../../../src/host/verify/mutate/places.ts';
import { compileMutants, mutantOf } from '../../../../src/host/verify/mutate/plant.ts';
import { liveSites } from '../../../../src/host/verify/mutate/sites.ts';
import { echoCore } from '../../../support/echoCore.ts';

const VERILOG = `module gate(input [1:0] a, b, output [1:0] y);
  assign y = a & b;
endmodule
module top(input clk, rst, input [1:0] a, b, output [1:0] one, two, half, output reg late, output never);
  gate first(a, b, one);
  gate second(a, b, two);
  gate masked(a ^ b, 2'b01, half);
  wire unread = a[0] | b[0];
  reg stuck = 1'b0;
  always @(posedge clk) stuck <= stuck & a[0];
  always @(posedge clk) late <= rst;
  assign never = stuck & (a == b);
endmodule`;

const flat = flatten(await readVerilog({ top: 'top', files: { 'top.v': VERILOG } }));
const sites = liveSites(flat);
const places = new Places(flat, { version: 1, top: 'top', modules: {} });
const nameOf = (site: Omit<Fault, 'kind'>) => {
  const { signal, operator, bit } = places.of({ ...site, kind: 'inverted' });
  return `${signal} ${operator} ${bit}`;
};

/** After a reset: both copies of `a & b`, for a = 3 and b = 1, and whether the reset arrived. */
async function outputsOf(program: Program) {
  const simulator = await Simulator.load(program);
  simulator.poke('rst', 1);
  simulator.step();
  simulator.poke('rst', 0);
  simulator.poke('a', 3);
  simulator.poke('b', 1);
  return ['one', 'two', 'late'].map((port) => Number(simulator.peek(port, 77)));
}

describe('the population', () => {
  it('is each bit of each instance that is not dead, constant or a mere wire', () => {
    expect(sites.map(nameOf).sort()).toEqual([
      'first.y and 0',
      'first.y and 1',
      'late register 0',
      'masked.a xor 0',
      'second.y and 0',
      'second.y and 1',
    ]);
  });

  it('is drawn from evenly, without repeats, and the same for a seed', () => {
    const draws = Array.from({ length: 1200 }, (_, seed) => nameOf(chooseFaults(flat, sites, 1, seed)[0]));
    for (const name of sites.map(nameOf)) {
      expect(Math.abs(draws.filter((drawn) => drawn === name).length - 200)).toBeLessThan(45);
    }
    const all = chooseFaults(flat, sites, sites.length, 5);
    expect(all.map(nameOf).sort()).toEqual(sites.map(nameOf).sort());
    expect(chooseFaults(flat, sites, 3, 5)).toEqual(all.slice(0, 3));
  });
});

describe('a mutant', () => {
  const cases = [
    ['first.y and 0', 'stuck at 0', [0, 1, 1]],
    ['first.y and 1', 'stuck at 1', [3, 1, 1]],
    ['second.y and 0', 'inverted', [1, 0, 1]],
    ['second.y and 1', 'swapped operator', [1, 3, 1]],
    ['late register 0', 'stuck at 0', [1, 1, 0]],
  ] as const;
  const faults = cases.map(([name, kind]) => ({ ...sites.find((site) => nameOf(site) === name)!, kind }));
  const program = compileMutants(flat, faults);

  it('is absent from the program as it stands', async () => {
    expect(await outputsOf(program)).toEqual([1, 1, 1]);
  });

  it.for(cases)('with %s %s has that fault alone', async (each) => {
    const mutant = cases.findIndex(([name]) => name === each[0]);
    expect(await outputsOf(mutantOf(program, mutant))).toEqual(each[2]);
  });

  it('has a place in the Verilog and in the TypeScript', () => {
    expect(places.of(faults[0]).verilog).toBe('top.v:2');
    const netlist = elaborate(echoCore);
    const echo = flatten(netlist);
    const register = liveSites(echo).find(({ net }) => echo.cells[net].name === 'held')!;
    const place = new Places(echo, sourceMap(netlist)).of({ ...register, kind: 'inverted' });
    expect(place).toMatchObject({ signal: 'held', source: expect.stringMatching(/^echoCore\.ts:\d+$/) });
  });
});
