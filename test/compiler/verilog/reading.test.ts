/** What the Verilog must look like to a person, and to the tools of others. */
import { describe, expect, test } from 'vitest';
import { Bool, defineModule, elaborate, SInt, UInt, Vec } from '../../../src/compiler/hdl/index.ts';
import type { ModuleDescription } from '../../../src/compiler/hdl/module.ts';
import type { Fields } from '../../../src/compiler/hdl/struct.ts';
import { inScratchFolder } from '../../../src/compiler/testbench/command.ts';
import { simulate } from '../../../src/compiler/testbench/simulate.ts';
import { emitVerilog } from '../../../src/compiler/verilog/emit.ts';
import { LINE_LENGTH } from '../../../src/compiler/verilog/layout.ts';
import { rtlOf } from '../../../src/host/device/rtl.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { runProgram } from '../../../src/platform/processes.ts';
import { lint } from '../../support/lint.ts';
import { needs } from '../../support/programs.ts';

const verilogOf = <I extends Fields, O extends Fields>(description: ModuleDescription<I, O>) =>
  emitVerilog(elaborate(defineModule('top', description)));
const textOf: <I extends Fields, O extends Fields>(description: ModuleDescription<I, O>) => string = (
  description,
) => verilogOf(description).files['cassius_top.v'];

test('nested whens stay nested, for a register and for a wire', () => {
  const text = textOf({
    inputs: { a: Bool, b: Bool },
    outputs: { level: UInt(2), held: UInt(2) },
    body(m, { a, b, level, held }) {
      const kept = m.reg('kept', UInt(2), { reset: false });
      level.set(0);
      m.when(a, () =>
        m.when(b, () => (level.set(1), kept.set(1))).otherwise(() => (level.set(2), kept.set(2))),
      );
      held.set(kept);
    },
  });
  expect(text).toContain(`  always @* begin
    level = 2'd0;
    if (a) begin
      if (b) level = 2'd1;
      else level = 2'd2;
    end
  end`);
  expect(text).toContain(`    if (a) begin
      if (b) kept <= 2'd1;
      else kept <= 2'd2;
    end`);
});

test("a machine whose exit decides another's condition stays as wires, and is no loop", async (context) => {
  needs(context, 'verilator');
  const verilog = verilogOf({
    inputs: { go: Bool },
    outputs: { busy: Bool },
    body(m, { go, busy }) {
      const { starts } = m.strobes('starts');
      const state = m.fsm('state', {
        idle: { exits: [{ if: go, do: starts, goto: 'running' }] },
        running: { exits: [{ if: go.unless(starts), goto: 'idle' }] },
      });
      busy.set(state.is('running'));
    },
  });
  expect(verilog.files['cassius_top.v']).not.toContain('case');
  expect(await lint(verilog)).toBe('');
});

test('a shared value is named for what it is, and one with a single reader has no name', () => {
  const text = textOf({
    inputs: { score: SInt(17), beta: SInt(17), go: Bool },
    outputs: { first: Bool, second: Bool },
    body(_, { score, beta, go, first, second }) {
      first.set(score.lt(beta).and(go));
      second.set(score.lt(beta).or(score.lt(-200)));
    },
  });
  expect(text).toContain('wire score_below_beta = $signed(score) < $signed(beta);');
  expect(text).toContain("assign second = score_below_beta | ($signed(score) < -17'sd200);");
});

test('named constants are localparams, in decimal', () => {
  const text = textOf({
    inputs: { score: SInt(17) },
    outputs: { raised: SInt(17) },
    body(m, { score, raised }) {
      m.constant('STEPS', Vec(2, SInt(8)), [3, -4]);
      raised.set(score.add(m.constant('MARGIN', SInt(17), 200, 'Two pawns.')));
    },
  });
  expect(text).toContain(
    "localparam [15:0] STEPS = {-8'd4, 8'd3};\n  // Two pawns.\n  localparam [16:0] MARGIN = 17'd200;",
  );
  expect(text).toContain('assign raised = score + MARGIN;');
});

describe('a large memory with two write ports', () => {
  const contents = Array.from({ length: 300 }, (_, address) => address % 251);
  const definition = defineModule('top', {
    inputs: { first: UInt(14), second: UInt(14), writes: Bool },
    outputs: { word: UInt(8) },
    body(m, { first, second, writes, word }) {
      const words = m.memory('words', UInt(8), 2 ** 14, { contents });
      m.when(writes, () => (words.write(first, 1), words.write(second, 2)));
      word.set(words.at(first));
    },
  });
  const text = emitVerilog(elaborate(definition)).files['cassius_top.v'];

  test('has a process for each, and no loop of more than 5,000 rounds', () => {
    expect(
      text.split('always @(posedge clk)').filter((process) => /words\[\w+\] <=/.test(process)),
    ).toHaveLength(2);
    const rounds = [...text.matchAll(/for \(\w+ = (\d+); \w+ < (\d+); \w+ = \w+ \+ (\d+)\)/g)].map(
      ([, from, to, step]) => (Number(to) - Number(from)) / Number(step),
    );
    expect(rounds).toEqual([256, 44, 3796, 3, 4096]);
  });

  test('starts with its contents and then zeros, and the later write wins', async (context) => {
    needs(context, 'iverilog', 'vvp');
    const sim = await simulate(definition, { simulator: 'icarus' });
    const wordAt = (first: number) => (sim.poke({ first }), sim.peek('word'));
    expect([1, 255, 256, 299, 300, 4095, 4096, 16383].map(wordAt)).toEqual([1, 4, 5, 48, 0, 0, 0, 0]);
    sim.poke({ first: 9, second: 9, writes: true });
    sim.step();
    expect(wordAt(9)).toBe(2);
    sim.close();
  });
});

describe("a user's wrapper", () => {
  const { files } = verilogOf({ inputs: { a: Bool }, outputs: { b: Bool }, body: (_, { a, b }) => b.set(a) });
  const wrapper = (body = '') =>
    `module wrapper (input wire a, output wire b);\n  cassius_top core (.a(a), .b(b));\n${body}endmodule\n`;

  test('with no timescale passes lint, before our files or after them', async (context) => {
    needs(context, 'verilator');
    const own = { 'wrapper.v': wrapper() };
    for (const all of [
      { ...own, ...files },
      { ...files, ...own },
    ])
      expect(await lint({ top: 'wrapper', files: all }), Object.keys(all).join()).toBe('');
  });

  test('keeps its own time unit on Icarus, where ours is a nanosecond', async (context) => {
    needs(context, 'iverilog', 'vvp');
    const all = {
      ...files,
      'wrapper.v': wrapper('initial begin $printtimescale; $printtimescale(core); end\n'),
    };
    const { stdout } = await inScratchFolder(all, async (cwd) => {
      await runProgram('iverilog', ['-o', 'image', ...Object.keys(all)], { cwd });
      return runProgram('vvp', ['image'], { cwd });
    });
    expect(stdout).toMatch(/\(wrapper\) is 1s \/ 1s\n.*\(wrapper\.core\) is 1ns \/ 1ps/);
  });
});

describe('brutus', () => {
  const design = resolveDesign({});
  const { files } = rtlOf(design);
  const lines = Object.values(files).map((text) => text.trimEnd().split('\n'));

  test('stays short enough to read', () => {
    expect(lines.flat().length).toBeLessThanOrEqual(9000);
    expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(700);
    expect(lines.flat().filter(({ length }) => length > LINE_LENGTH)).toEqual([]);
    expect(
      lines.flat().filter((line) => /^\s*wire (\[\S+ )?\w+_(t|logic)\d* =/.test(line)).length,
    ).toBeLessThanOrEqual(300);
  });

  test('has each state machine as a case, and each weight under its name', () => {
    const machines = Object.values(files).filter((text) => text.includes('STATE_'));
    expect(machines.filter((text) => !text.includes('case (state)'))).toEqual([]);
    expect(machines.length).toBeGreaterThan(3);
    const { knight } = design.terms.find(({ name }) => name === 'material')!.weights as never as Record<
      string,
      { endgame: number }
    >;
    expect(files['cassius_term_material.v']).toContain(`KNIGHT_ENDGAME = 12'd${knight.endgame};`);
  });
});
