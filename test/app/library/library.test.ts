import { readFileSync } from 'node:fs';
import * as cassius from 'cassius';
import { expect, onTestFinished, test } from 'vitest';

const { cosimulate, openCore } = cassius;
const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';

async function model() {
  const core = await openCore({ design: 'pocket', device: 'model' });
  onTestFinished(() => core.close());
  return core;
}

test('cassius exports these and no more, and docs/reference/library.md names each', () => {
  const source = readFileSync(new URL('../../../src/index.ts', import.meta.url), 'utf8');
  const types = [...source.matchAll(/type (\w+)|type \{ (.*) \}/g)].flatMap(
    ([, one, many]) => one ?? many.split(', '),
  );
  const values = Object.keys(cassius);
  expect(values.sort().join(' ')).toBe(
    'DIRECTIONS INFINITE_SCORE MATE Piece Score Side cosimulate defineDesign defineStatefulTerm defineTerm filterOf openCore ports routine stockPriorityRule weight',
  );
  expect(types.sort().join(' ')).toBe(
    'Core CoreOptions CosimOptions CosimReport DesignDescription OwnController PlacedPiece PriorityRule SearchMove SearchNode TermInputs TermTwin',
  );
  const manual = readFileSync(new URL('../../../docs/reference/library.md', import.meta.url), 'utf8');
  expect([...values, ...types].filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});

test('cassius/hdl exports these and no more', async () => {
  expect(
    Object.keys(await import('cassius/hdl'))
      .sort()
      .join(' '),
  ).toMatchInlineSnapshot(
    `"Bits Bool Bounded Enum HdlError SInt Stream Struct UInt Vec adderTree all any arbiter bitsFor choose countOnes defineBlackBox defineModule defineVerilogModule elaborate equal fifo fires flipped lookup microcoded mux pack recordOf several simulate stack toVerilog"`,
  );
});

test('a search stops at its node limit, or when it is aborted', async () => {
  const core = await model();
  expect(await core.search(START, { depth: 9, nodes: 5 })).toEqual({
    status: 'nodeLimit',
    bestMove: null,
    score: null,
    mate: null,
    nodes: 5,
    cycles: null,
  });
  expect((await core.perft(START, { depth: 20, signal: AbortSignal.abort() })).status).toBe('aborted');
});

test.for([
  [async () => (await model()).moves('8/8/8/8/8/8/8/8 w - -'), /Cannot use the FEN .*king/],
  [async () => (await model()).evaluate(undefined), /A position is a FEN/],
  [async () => (await model()).search(START, { depth: 32 }), /depth/],
  [() => openCore({ design: { extends: 'pocket' } }), /A design is a preset's name/],
  [() => openCore({ device: 'fpga' }), /There is no device "fpga"/],
  [() => cosimulate({ positions: [] }), /no positions/],
  [() => cosimulate({ checks: [] }), /checks must be some of moves, eval, search/],
  [() => cosimulate({ device: 'model' }), /against itself/],
] as const)('bad input is an InputError: %#', async ([call, message]) => {
  await expect(call()).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});
