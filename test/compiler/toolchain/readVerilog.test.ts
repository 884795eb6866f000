import { describe, expect, test } from 'vitest';
import { Simulator } from '../../../src/compiler/simulator/simulator.ts';
import { programFromVerilog } from '../../../src/compiler/toolchain/loadProgram.ts';
import { readVerilog } from '../../../src/compiler/toolchain/readVerilog.ts';
import { InputError } from '../../../src/platform/errors.ts';

const project = {
  top: 'top',
  defines: { STEP: "8'd3" },
  files: {
    'my rtl/top; shell.sv': `\uFEFF\`include "../include/width.vh"\r
      module top(input logic clock, input logic [7:0] a, b, output logic [7:0] count, sum, word);
        counter #(.WIDTH(\`WIDTH)) ticks(.clock, .count);
        wire [8:0] carry = {(a & b) | ((a ^ b) & carry[7:0]), 1'b0};
        always_comb sum = a ^ b ^ carry[7:0];
        logic [7:0] words [0:3];
        initial $readmemh("words.hex", words);
        assign word = words[a[1:0]];
      endmodule`,
    'my rtl/counter.v': `module counter #(parameter WIDTH = 2) (input clock, output reg [WIDTH-1:0] count = 10);
        wire unused_odd = count[0];
        always @(posedge clock) begin count <= count + \`STEP; $display("tick"); end
      endmodule`,
    'include/width.vh': '`define WIDTH 8',
    'my rtl/words.hex': '11 22 33 44',
  },
};

test('a project with headers, macros, parameters and odd file names keeps its hierarchy and names', async () => {
  const { modules } = await readVerilog(project);
  expect(modules.map(({ name }) => name)).toEqual(['counter', 'top']);
  expect(modules[1].memories).toMatchObject([{ name: 'words', contents: [0x11n, 0x22n, 0x33n, 0x44n] }]);
  expect(modules[1].instances[0].source).toEqual({ file: 'my rtl/top; shell.sv', line: 3 });
  const simulator = await Simulator.load(
    await programFromVerilog(project, { observe: ['ticks.unused_odd'] }),
  );
  simulator.poke('a', 94);
  simulator.poke('b', 35);
  simulator.step(3);
  const values = ['count', 'ticks.unused_odd', 'sum', 'word'].map((path) => simulator.peek(path));
  expect(values).toEqual([19n, 1n, 129n, 0x33n]);
});

describe('what cannot be simulated is refused, with its place', () => {
  test.for([
    ['assign y = a +;', /^bad\.v:2: syntax error/],
    ['missing part(a, y);', /Module missing .* is not part of the design/],
    ['reg q; always @* if (a) q = b; assign y = q;', /^bad\.v:2: q is a latch/],
    ['wire p = a & y; assign y = p | b;', /^bad\.v:2: combinational loop: (p -> y -> p|y -> p -> y)/],
    [
      'reg p, q; always @(posedge a) p <= q; always @(posedge b) q <= p; assign y = q;',
      /^bad\.v:2: .*several clocks/,
    ],
    [
      'reg q; always @(posedge a or posedge b) if (b) q <= 0; else q <= ~q;',
      /^bad\.v:2: q has an asynchronous reset/,
    ],
    ['reg q; always @(negedge a) q <= b;', /^bad\.v:2: only the rising edge/],
    [
      'wire gated = a & b; reg q; always @(posedge gated) q <= b;',
      /^bad\.v:2: the clock gated is not an input/,
    ],
    ['assign y = a & b; assign y = a | b;', /^bad\.v:2: y has more than one driver/],
  ] as const)('%s', async ([body, message]) => {
    const files = { 'bad.v': `module top(input a, input b, output y);\n${body}\nendmodule` };
    const error = await readVerilog({ files, top: 'top' }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test('names never reach the script', async () => {
    await expect(readVerilog({ ...project, top: 'top; help' })).rejects.toThrow('cannot be the name');
    await expect(readVerilog({ ...project, defines: { A: '1\n2' } })).rejects.toThrow('must be one line');
    await expect(readVerilog({ top: 'top', files: {} })).rejects.toThrow('no .v or .sv file');
  });
});
