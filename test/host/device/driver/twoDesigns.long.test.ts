import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadDesign } from '../../../../src/host/device/designFile.ts';
import { parseFen } from '../../../../src/machine/chess/fen.ts';
import { runProgram } from '../../../../src/platform/processes.ts';
import { cassiusJson } from '../../../app/cli/support.ts';
import { needs } from '../../../support/programs.ts';
import { folderWith, open } from '../support.ts';

const FEN = 'r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6 3 40';

const fixture = (name: string) => readFileSync(new URL(name, import.meta.url));

function leanDesign(stackPlies: number) {
  return JSON.stringify({
    extends: 'pocket',
    search: { stackPlies },
    evaluator: { incremental: false, terms: { pieceSquare: false } },
  });
}

test('two designs share one Verilator model, and the C driver searches through AXI4-Lite', async (context) => {
  needs(context, 'verilator', 'make', 'cc');
  const cwd = folderWith({
    'left.json': leanDesign(16),
    'right.json': leanDesign(8),
    'pair.v': fixture('pair.v'),
    'twoDesigns.cpp': fixture('twoDesigns.cpp'),
  });
  const sources = ['pair.v', 'twoDesigns.cpp'];
  for (const prefix of ['left', 'right']) {
    const flags = ['--design', join(cwd, `${prefix}.json`), '--prefix', prefix, '--out', join(cwd, prefix)];
    await cassiusJson(['emit', '--part', 'axi-lite', ...flags]);
    await runProgram('cc', ['-std=c99', '-c', `${prefix}/${prefix}_driver.c`, `${prefix}/${prefix}_fen.c`], {
      cwd,
    });
    sources.push(
      '-F',
      `${prefix}/files.f`,
      '-CFLAGS',
      `-I${prefix}`,
      `${prefix}_driver.o`,
      `${prefix}_fen.o`,
    );
  }
  const options = ['--cc', '--exe', '-Wall', '--Mdir', '.', '--output-split', '0', '--top-module', 'pair'];
  await runProgram('verilator', [...options, ...sources], { cwd });
  await runProgram('make', ['-f', 'Vpair.mk', 'CURDIR=.', 'OPT_FAST=-O0', 'OPT_GLOBAL=-O0'], { cwd });
  const { stdout } = await runProgram(join(cwd, 'Vpair'), [FEN]);
  const steps = Object.assign(
    {},
    ...stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );

  const model = await open({ device: 'model', design: join(cwd, 'left.json') });
  const position = parseFen(FEN);
  const search = async (limits: object) => {
    const { status, score, bestMove, nodes } = await model.run({
      kind: 'search',
      position,
      depth: 2,
      ...limits,
    });
    return { outcome: status === 'done' ? 0 : 2, score, bestMove: bestMove ?? '0000', nodes };
  };
  const { moves } = await model.run({ kind: 'moves', position });
  expect(steps).toMatchObject({
    crossed: 'the core was built from another design',
    open: 'no error',
    hello: [(await loadDesign(join(cwd, 'right.json'))).hash, 7, 496],
    search: await search({}),
    narrow: await search({ alpha: -900, beta: -10, nodeLimit: 30 }),
    timeOut: 'the core did not answer in time',
    perft: { outcome: 0, nodes: moves.length },
    tooDeep: expect.stringContaining('out of range'),
    illegal: 'the side that is not to move is in check',
    moves: moves.map((move) => `${move} `).join(''),
    stillSearching: 'the core did not answer in time',
    irqWhileSearching: 0,
    irqAfterAbort: 1,
    aborted: { outcome: 1 },
    irqAfterReply: 0,
    replacing: { outcome: 0, nodes: moves.length },
  });
});
