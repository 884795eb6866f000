import { expect, test } from 'vitest';
import { Bool, defineModule, elaborate, UInt } from '../../../src/compiler/hdl/index.ts';
import { compileNetlist } from '../../../src/compiler/simulator/compile.ts';
import { Simulator } from '../../../src/compiler/simulator/simulator.ts';
import { simulate } from '../../../src/compiler/testbench/simulate.ts';
import { runOnVerilog, stageVerilog } from '../../../src/compiler/toolchain/stageVerilog.ts';
import { emitVerilog } from '../../../src/compiler/verilog/emit.ts';
import { needs } from '../../support/programs.ts';
import { PROGRAMS_OF } from '../../support/simulators.ts';

const counter = (checks: boolean) =>
  defineModule('counter', {
    inputs: { up: Bool },
    outputs: { count: UInt(2) },
    body(m, io) {
      const ticks = m.reg('ticks', UInt(2));
      m.when(io.up, () => {
        if (checks) m.assert(ticks.ne(3), 'a "full" counter (* 100% *) must not count');
        ticks.set(ticks.add(1));
      });
      io.count.set(ticks);
    },
  });

const top = defineModule('top', {
  inputs: { up: Bool },
  outputs: { count: UInt(2) },
  body: (m, { up, count }) => count.set(m.instance('inner', counter(true), { up }).count),
});

test.for([
  ['sim', false],
  ['sim', true],
  ['verilator', false],
  ['icarus', false],
] as const)(
  '%s stops at an assertion, but not in a reset or outside its when (through Verilog: %s)',
  async ([simulator, throughVerilog], context) => {
    needs(context, ...PROGRAMS_OF[simulator]);
    const sim = await simulate(top, { simulator, throughVerilog });
    const fill = () => (sim.poke({ up: true }), sim.step(3));
    fill();
    sim.reset();
    fill();
    sim.poke({ up: false });
    sim.step(2);
    sim.poke({ up: true });
    expect(() => sim.step()).toThrow(
      /Assertion failed in \S*inner\S*: a .full. counter \(\* 100% \* ?\) must not count/,
    );
    sim.close();
  },
);

test('one lane of 128 is enough', async () => {
  const simulator = await Simulator.load(compileNetlist(elaborate(top), { lanes: 128 }));
  simulator.poke('up', true, 101);
  simulator.step(3);
  expect(() => simulator.step()).toThrow(/Assertion failed/);
});

test('synthesis leaves it out', async () => {
  const cellsOf = async (checks: boolean) => {
    const script = ['synth -top cassius_counter -noabc', 'write_json'];
    const { stdout } = await runOnVerilog(
      stageVerilog(emitVerilog(elaborate(counter(checks)))),
      { script },
      {},
    );
    return Object.values<{ type: string }>(JSON.parse(stdout).modules.cassius_counter.cells)
      .map(({ type }) => type)
      .sort();
  };
  expect(await cellsOf(true)).toEqual(await cellsOf(false));
});
