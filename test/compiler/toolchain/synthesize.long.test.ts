import { expect, test } from 'vitest';
import { Bool, defineModule, elaborate } from '../../../src/compiler/hdl/index.ts';
import { parseLongestPath } from '../../../src/compiler/toolchain/longestPath.ts';
import { mapDesign, measureDepth, synthesize } from '../../../src/compiler/toolchain/synthesize.ts';
import { families, SYNTHESIS_TARGETS } from '../../../src/compiler/toolchain/targets.ts';
import { emitVerilog } from '../../../src/compiler/verilog/emit.ts';

const fold = 'module fold #(parameter N = 1) (input [N-1:0] bits, output odd); assign odd = ^bits; endmodule';

// A parity of 16 bits is four LUTs into a fifth. The large memory takes a block RAM, and the small one LUTs.
const source = {
  top: 'top',
  files: {
    'top.v': `
      ${fold}
      module top(input clk, we, input [15:0] a, output reg parity, output reg [7:0] word, output flag);
        wire [3:0] partial;
        wire whole;
        fold #(4) first[3:0](a, partial);
        fold #(4) last(partial, whole);
        (* no_rw_check *) reg [7:0] big [0:127];
        reg flags [0:15];
        assign flag = flags[a[3:0]];
        always @(posedge clk) begin
          parity <= whole;
          if (we) big[a[6:0]] <= a[15:8];
          if (we) flags[a[3:0]] <= a[4];
          word <= big[a[6:0]];
        end
      endmodule`,
  },
};

test('the area of a circuit whose best mapping is known', async () => {
  const mapped = await mapDesign(source, 'virtex-e');
  expect(mapped).toMatchObject({ luts: 6, flipFlops: 1, blockRams: 1, cells: { LUT4: 5, RAM16X1S: 1 } });
  expect(JSON.parse(mapped.json).modules.top.ports).toHaveProperty('parity');
});

test('depth, and area by module', async () => {
  const files = {
    'top.v': `${fold}
      module top(input clk, input [3:0] a, output reg parity);
        reg [15:0] held;
        wire [3:0] partial;
        wire whole;
        fold #(4) first[3:0](held, partial);
        fold #(4) last(partial, whole);
        always @(posedge clk) {parity, held} <= {whole, held[11:0], a};
      endmodule`,
  };
  const result = await synthesize({ top: 'top', files }, 'ecp5');
  expect(result).toMatchObject({ flipFlops: 17, blockRams: 0, logicLevels: 2 });
  expect(result.modules).toEqual([
    { name: 'fold', instances: 5, luts: 5, flipFlops: 0, blockRams: 0 },
    { name: 'top', instances: 1, luts: 0, flipFlops: 17, blockRams: 0 },
  ]);
  expect(result.criticalPath.at(-1)).toEqual({ level: 2, signal: 'parity' });
});

test.each([
  [64, 4],
  [4, 16],
])('a path ends at a large memory: parities of %i bits before it and %i after', async (before, after) => {
  const top = `module top(input clk, input [15:0] a, input [63:0] b, output odd);
    reg [15:0] big [0:65535];
    reg [15:0] word;
    always @(posedge clk) {big[a], word} <= {b[14:0], ^b[${before - 1}:0], big[a]};
    assign odd = ^word[${after - 1}:0];
  endmodule`;
  const { logicLevels } = await measureDepth({ top: 'top', files: { 'top.v': top } });
  expect(logicLevels).toBe(Math.log2(Math.max(before, after)) / 2);
});

test('LUTs used as RAM count by the bits that a LUT holds', () => {
  const luts = (target: keyof typeof families, type: string) => families[target].costOf(type).luts;
  expect([luts('virtex-e', 'RAM16X1D'), luts('virtex-e', 'RAM32X1S'), luts('virtex-e', 'MUXCY')]).toEqual([
    2,
    2,
    undefined,
  ]);
  expect([luts('xc7', 'RAM32X1D'), luts('xc7', 'RAM256X1S'), luts('xc7', 'RAM64M')]).toEqual([2, 4, 4]);
});

test('the critical path is told in the names of the design', () => {
  const report = String.raw`Longest topological path in top (length=4):
    0: \board.on [3]
    1: $abc$13$square_g1.ourKing_new_inv (via $abc$13$auto$blifparse.cc:535:parse_blif$1)
    2: $abc$13$flatten\array.\square_a7.$or$staged0.v:114$63_Y_new (via $abc$13$auto$blifparse.cc:535:parse_blif$2)
    3: $abc$13$new_n888 (via $abc$13$auto$blifparse.cc:535:parse_blif$3)
    4: $abc$13$auto$simplemap.cc:125:simplemap_reduce$18[24]_new (via $abc$13$auto$blifparse.cc:535:parse_blif$4)
   ff: \inCheck (via $auto$ff.cc:266:slice$9)`;
  expect(parseLongestPath(report, (text) => text.replace('staged0', 'square'))).toEqual({
    logicLevels: 4,
    criticalPath: [
      { level: 0, signal: 'board.on[3]' },
      { level: 1, signal: 'square_g1.ourKing' },
      { level: 2, signal: 'array.square_a7 (square.v:114)' },
      { level: 4, signal: 'inCheck' },
    ],
  });
});

test.for(SYNTHESIS_TARGETS)(
  'replicated modules are kept apart for a while, and end flat, on %s',
  async (target) => {
    const ports = { inputs: { a: Bool, b: Bool }, outputs: { y: Bool } };
    const gate = defineModule('gate', { ...ports, body: (_, { a, b, y }) => y.set(a.xor(b)) });
    const pair = defineModule('pair', {
      ...ports,
      body: (m, { a, b, y }) =>
        y.set(m.instance('last', gate, { a: m.instance('first', gate, { a, b }).y, b: a.and(b) }).y),
    });
    const top = defineModule('top', {
      inputs: { a: Bool, b: Bool, c: Bool },
      outputs: { y: Bool },
      body: (m, { a, b, c, y }) =>
        y.set(m.instance('two', pair, { a: m.instance('one', pair, { a, b }).y, b: c }).y),
    });
    const verilog = emitVerilog(elaborate(top));
    expect(verilog.replicated).toEqual(['cassius_pair']);
    // One LUT does for both copies only once they are merged.
    expect(await mapDesign(verilog, target)).toMatchObject({ luts: 1 });
    expect(await measureDepth(verilog)).toMatchObject({ logicLevels: 1 });
  },
);
