import { describe, expect, it } from 'vitest';
import { elaborate } from '../../../../src/compiler/hdl/index.ts';
import { emitVerilog } from '../../../../src/compiler/verilog/emit.ts';
import { describeCounterexample } from '../../../../src/host/verify/prove/counterexample.ts';
import { proofsOf, prove } from '../../../../src/host/verify/prove/prove.ts';
import { between } from '../../../../src/host/verify/prove/rules.ts';
import { sourcesOf } from '../../../../src/host/verify/prove/sources.ts';
import { squareNumber } from '../../../../src/machine/chess/squares.ts';
import { resolveDesign } from '../../../../src/machine/design/design.ts';
import { aggressorArrayOf } from '../../../../src/machine/hardware/generator/split/arrays.ts';

const split = proofsOf(resolveDesign({}));

describe('the proof of the aggressor array', () => {
  const proof = split.find(({ name }) => name === 'aggressors')!;
  const options = { prefix: 'chess' };
  const rtl = emitVerilog(elaborate(aggressorArrayOf()), options);

  it('holds for the emitted Verilog', async () => {
    const result = await prove(proof, rtl, options);
    expect(result).toMatchObject({ holds: true, module: 'chess_aggressor_array', counterexample: null });
  });

  it('fails on a square that forgets en passant, with a board of few men that shows it', async () => {
    const name = 'chess_aggressor_square.v';
    const broken = rtl.files[name].replace('| enPassant', "| 1'b0");
    const { holds, counterexample } = await prove(
      proof,
      { ...rtl, files: { ...rtl.files, [name]: broken } },
      options,
    );
    expect(holds).toBe(false);
    const [placement, , , enPassant] = counterexample!.fen.split(' ');
    expect(placement.match(/[a-z]/gi)!.length).toBeLessThanOrEqual(4);
    expect(counterexample!.inputs.target).toBe(enPassant);
    expect(describeCounterexample(counterexample!).at(-1)).toMatch(
      /^aggressors on [a-h][45] is 0, but the rules give 1$/,
    );
  });
});

describe('a proof that would be vacuous', () => {
  const proof = {
    name: 'copy',
    says: 'y is a',
    module: 'copy',
    inputs: { a: 1 },
    wires: [],
    assumptions: [{ says: 'a is high', holds: 'a' }],
    witness: 'a',
    claims: [{ output: 'y', width: 1, value: 'a' }],
  };
  const copy = (body: string) => ({
    top: 'cassius_copy',
    files: { 'copy.v': `module cassius_copy(input a, output y); ${body} endmodule` },
  });

  it('is refused when the assumptions rule out its special cases', async () => {
    await expect(prove({ ...proof, witness: '!a' }, copy('assign y = a;'))).rejects.toThrow(
      'would prove nothing',
    );
  });

  it('is refused when the Verilog contradicts itself', async () => {
    await expect(prove(proof, copy('assign y = ~y & a;'))).rejects.toThrow('a loop, a second driver');
  });
});

describe('the parts of a proof', () => {
  it('cover the modules of both generators', () => {
    const shared = proofsOf(resolveDesign({ extends: 'pocket' }));
    expect([...split, ...shared].map(({ name, module }) => `${name}: ${module}`)).toEqual([
      'victims: victim_array',
      'aggressors: aggressor_array',
      'threats: threat_array',
      'victim arbiter: victim_arbiter',
      'aggressor arbiter: aggressor_arbiter',
      ...['load', 'make', 'counts', 'key', 'unmake'].map((name) => `${name}: searcher`),
      'victims: shared_array',
      'aggressors: shared_array',
      'victim arbiter: shared_arbiter',
      'aggressor arbiter: shared_arbiter',
      ...['load', 'make', 'counts', 'unmake'].map((name) => `${name}: searcher`),
    ]);
  });

  it.for([
    ['a1', 'd4', ['b2', 'c3']],
    ['h1', 'e4', ['g2', 'f3']],
    ['e8', 'e6', ['e7']],
    ['a1', 'b3', []],
    ['h1', 'a2', []],
  ] as const)('know what lies between %s and %s', ([from, to, squares]) => {
    expect(between(squareNumber(from), squareNumber(to))).toEqual(squares.map(squareNumber));
  });

  it('read only the files that a module needs', () => {
    const files = {
      'macros.v': '`define WIDTH 4',
      'leaf.v': 'module leaf; endmodule',
      'array.v': 'module array; leaf one(); /* not the core */ endmodule',
      'core.v': 'module core; array one(); endmodule',
    };
    expect(Object.keys(sourcesOf({ top: 'core', files }, 'array').files)).toEqual([
      'macros.v',
      'leaf.v',
      'array.v',
    ]);
    expect(() => sourcesOf({ top: 'core', files }, 'tree')).toThrow('The Verilog has no module tree.');
  });
});
