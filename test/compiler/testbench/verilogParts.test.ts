import { expect, test } from 'vitest';
import { Bool, defineModule, defineVerilogModule, elaborate, UInt } from '../../../src/compiler/hdl/index.ts';
import { simulate, SIMULATORS } from '../../../src/compiler/testbench/simulate.ts';
import { emitVerilog } from '../../../src/compiler/verilog/emit.ts';
import { needs } from '../../support/programs.ts';
import { PROGRAMS_OF } from '../../support/simulators.ts';

const verilog = `module summer #(parameter WIDTH = 1) (input clock, input [WIDTH-1:0] more, output reg [WIDTH-1:0] sum = 0);
  always @(posedge clock) sum <= sum + more;
endmodule
`;

const summer = (width: number, WIDTH = width) =>
  defineVerilogModule('summer', {
    verilog,
    inputs: { clock: Bool, more: UInt(width) },
    outputs: { sum: UInt(width) },
    parameters: { WIDTH },
  });

const top = (wide = summer(8)) =>
  defineModule('top', {
    inputs: { more: UInt(8) },
    outputs: { whole: UInt(8), low: UInt(4) },
    body(m, { more, whole, low }) {
      whole.set(m.instance('wide', wide, { clock: m.clock, more }).sum);
      low.set(m.instance('narrow', summer(4), { clock: m.clock, more: more.truncate(4) }).sum);
    },
  });

test.for(SIMULATORS)(
  'a Verilog module runs as a part on %s, with its parameters',
  async (simulator, context) => {
    needs(context, ...PROGRAMS_OF[simulator]);
    const sim = await simulate(top(), { simulator });
    sim.poke({ more: 7 });
    sim.step(3);
    expect([sim.peek('whole'), sim.peek('low')]).toEqual([21, 5]);
    sim.close();
  },
);

test('its text is emitted once, unchanged', () => {
  const { files } = emitVerilog(elaborate(top()));
  expect([Object.keys(files), files['summer.v']]).toEqual([['summer.v', 'cassius_top.v'], verilog]);
});

test('a port that differs from the definition is named', async () => {
  await expect(simulate(top(summer(8, 6)))).rejects.toThrow(
    'summer: the port more is an input of 6 bits in the Verilog, but an input of 8 bits in its definition.',
  );
});

test('a path in place of the text is refused', () => {
  expect(() => defineVerilogModule('summer', { verilog: 'rtl/summer.v', inputs: {}, outputs: {} })).toThrow(
    /has no module of that name\n.*not its path/,
  );
});
