/** Icarus, which shares nothing with Yosys or with us, says what each piece of Verilog means. */
import { expect, onTestFinished, test } from 'vitest';
import { Simulator } from '../../../src/compiler/simulator/simulator.ts';
import { programFromVerilog } from '../../../src/compiler/toolchain/loadProgram.ts';
import { removeQuietly, temporaryFolder, writeWholeFiles } from '../../../src/platform/files.ts';
import { runProgram } from '../../../src/platform/processes.ts';
import { needs } from '../../support/programs.ts';
import { Dice } from '../../support/randomNetlist.ts';

const binary = '+ - * / % & | ^ ~^ && || == != === !== < <= > >= << >> <<< >>> **'.split(' ');
const unary = '- + ~ ! & | ^ ~& ~| ~^'.split(' ');
const expressions = [
  ...binary.flatMap((op) => [`a ${op} b`, `sa ${op} sb`, `sa ${op} b`]),
  ...unary.flatMap((op) => [`${op}a`, `${op}sa`]),
  ...['a[b]', 'a[b +: 3]', 'a[sb -: 2]', '{3{b}}', 'b ? sa : sb', "{a, a, a, a, a, a, a, a} >> {b, 3'd5}"],
  ...['decode(b)', 'chosen', 'patched', 'ones', 'fetched', 'offset[b]', 'gated'],
];
const outputs = expressions.map((_, index) => `y${index}`);

const design = `
module top(input clk, input [8:0] a, input [3:0] b, output [11:0] ${outputs.join(', ')});
  wire signed [8:0] sa = a;
  wire signed [3:0] sb = b;
  function [5:0] decode(input [3:0] index);
    case (index)
      ${Array.from({ length: 13 }, (_, index) => `${index}: decode = ${(index * 37) % 64};`).join(' ')}
      default: decode = 9;
    endcase
  endfunction
  reg [8:0] chosen, patched, fetched = 0;
  reg [3:0] ones;
  integer i, j;
  always @* casez (b) 4'b1??0: chosen = a; 4'b01??: chosen = ~a; 1, 2: chosen = 7; default: chosen = b; endcase
  always @* begin patched = a; patched[b[2:0] +: 2] = b[3:2]; end
  always @* begin ones = 0; for (i = 0; i < 9; i = i + 1) if (a[i]) ones = ones + 1; end
  reg [8:0] halves [0:15];
  reg [8:0] offset [4:11];
  initial for (j = 0; j < 16; j = j + 1) halves[j] = j;
  always @(posedge clk) begin
    if (a[0]) halves[b][3:0] <= a[8:5];
    if (a[1]) halves[a[5:2]][8:2] <= a[6:0];
    if (a[2]) offset[a[6:3]] <= a;
    fetched <= halves[b];
  end
  wire gated;
  nand (gated, a[0], a[1], b[0]);
  ${expressions.map((expression, index) => `assign y${index} = ${expression};`).join('\n')}
endmodule`;

test('every operator and statement means what it does in Icarus', async (context) => {
  needs(context, 'iverilog', 'vvp');
  const dice = new Dice(1);
  const vectors = Array.from({ length: 300 }, () => [dice.bits(9), BigInt(dice.below(16))]);
  const bench = `module bench; reg clk = 0; reg [8:0] a; reg [3:0] b; top top(.clk(clk), .a(a), .b(b));
    task cycle; begin #1 $display("${outputs.map(() => '%b').join(' ')}", top.${outputs.join(', top.')}); clk = 1; #1 clk = 0; end endtask
    initial begin #1; ${vectors.map(([a, b]) => `a = ${a}; b = ${b}; cycle;`).join('\n')} end endmodule`;
  const cwd = temporaryFolder();
  onTestFinished(() => removeQuietly(cwd));
  writeWholeFiles(cwd, { 'top.v': design, 'bench.v': bench });
  await runProgram('iverilog', ['-o', 'bench', 'top.v', 'bench.v'], { cwd });
  const lines = (await runProgram('vvp', ['-n', 'bench'], { cwd })).stdout.trim().split('\n');
  expect(lines).toHaveLength(vectors.length);

  for (const lanes of [1, 128] as const) {
    const simulator = await Simulator.load(
      await programFromVerilog({ files: { 'top.v': design }, top: 'top' }, { lanes }),
    );
    vectors.forEach(([a, b], cycle) => {
      simulator.poke('a', a);
      simulator.poke('b', b);
      const wrong = lines[cycle].split(' ').flatMap((digits, index) => {
        const ours = simulator
          .peek(outputs[index], lanes - 1)
          .toString(2)
          .padStart(12, '0');
        return new RegExp(digits.replaceAll('x', '.')).test(ours)
          ? []
          : [`${expressions[index]}: ${ours}, not ${digits}`];
      });
      expect(wrong, `a = ${a}, b = ${b}`).toEqual([]);
      simulator.step();
    });
  }
});
