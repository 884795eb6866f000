import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, type TestContext, vi } from 'vitest';
import { loadDesign } from '../../../src/host/device/designFile.ts';
import { readRtl } from '../../../src/host/device/rtl.ts';
import { startVirtualBoard } from '../../../src/host/device/serial/virtualBoard.ts';
import { parseFen } from '../../../src/machine/chess/fen.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { runProgram } from '../../../src/platform/processes.ts';
import { folderWith } from '../../host/device/support.ts';
import { needs } from '../../support/programs.ts';
import { cassius, cassiusJson } from './support.ts';

/** The emitted files behind a pseudo-terminal, with a clock that is no multiple of the line's rate. */
async function board(context: TestContext) {
  needs(context, 'socat');
  const folder = folderWith();
  await cassius(['emit', '--part', 'uart', '--design', 'pocket', '--clock', '12.5', '--out', folder]);
  const rtl = readRtl(folder, { kind: { owner: 'the uart top', ports: ['rx', 'tx'] } });
  const design = await loadDesign(join(folder, 'design.json'));
  const { path, close } = await startVirtualBoard(design, {
    own: { rtl, rate: { clockHz: 12.5e6, baud: 1e6 } },
  });
  onTestFinished(close);
  return { folder, design, path };
}

test('the uart top passes cosim behind the virtual board', async (context) => {
  const { path } = await board(context);
  const flags = ['--design', 'pocket', '--device', `serial:${path}`, '--first', '10'];
  expect(await cassiusJson(['cosim', ...flags])).toMatchObject({
    status: 0,
    report: { positions: 10, mismatches: 0 },
  });
});

test("the Python client gets the model's answers from it", async (context) => {
  needs(context, 'python3');
  const { folder, design, path } = await board(context);
  const fen = 'r3k2r/1P6/8/8/3pP3/8/6p1/R3K2R b Kq e3 0 1';
  vi.stubEnv('PYTHONPATH', folder);
  const script = fileURLToPath(new URL('../../host/device/driver/client.py', import.meta.url));
  const { stdout, stderr } = await runProgram('python3', [script, path, fen]);
  expect(stderr).toBe('');
  const [engine, position] = [new ReferenceEngine(design), parseFen(fen)];
  const { bestMove, score, nodes } = engine.run({ kind: 'search', position, depth: 2 });
  expect(JSON.parse(stdout)).toEqual({
    hash: design.hash,
    moves: engine.run({ kind: 'moves', position }).moves,
    score: engine.run({ kind: 'evaluate', position }).score,
    leaves: engine.run({ kind: 'perft', position, depth: 2 }).leaves,
    search: [bestMove, score, nodes],
    mate: 1,
    refusals: [/not a FEN/, /one king/, /invalid/].map((words) => expect.stringMatching(words)),
  });
});
