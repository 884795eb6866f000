import { describe, expect, test } from 'vitest';
import { openEngine } from '../../../src/host/cluster/openEngine.ts';
import { InProcessModel } from '../../../src/host/engine/frontiers/inProcessModel.ts';
import { TreeNode } from '../../../src/host/engine/search/node.ts';
import { Table } from '../../../src/host/engine/search/table.ts';
import { parseFen, START_POSITION } from '../../../src/machine/chess/fen.ts';
import { helloOf } from '../../../src/machine/design/design.ts';
import { MATE } from '../../../src/machine/protocol/jobs.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { InputError, ToolError } from '../../../src/platform/errors.ts';
import { brutus, engineOver, FENS, gameOf, modelEngine } from './engines.ts';

const reference = new ReferenceEngine(brutus);
const board = (run) => ({ name: 'board', hello: helloOf(brutus), capacity: 1, run, close: async () => {} });

describe('a device that fails', () => {
  test('is reported, and the next search opens the same device again', async () => {
    let [jobsLeft, opened] = [40, 0];
    const run = async (job) =>
      jobsLeft-- > 0 ? reference.run(job) : Promise.reject(new ToolError('Unplugged.'));
    const engine = engineOver(() => (opened++, board(run)), brutus);
    await expect(engine.think(gameOf(FENS[0]), { depth: 5 }).decision).rejects.toThrow('Unplugged.');
    jobsLeft = Infinity;
    expect((await engine.think(gameOf(FENS[0]), { depth: 2 }).decision).depth).toBe(2);
    expect(opened).toBe(2);
  });

  test('cannot put an illegal move in a variation', async () => {
    const engine = engineOver(
      () => board(async (job) => ({ ...reference.run(job), bestMove: 'a1h8' })),
      brutus,
    );
    await expect(engine.think(gameOf(FENS[0]), { depth: 3 }).decision).rejects.toThrow(
      /^The board device played the illegal a1h8 in r1bq/,
    );
  });

  test('is not replaced by the model when it cannot be opened', async () => {
    const engine = openEngine({ design: 'brutus', device: 'abacus' });
    await expect(engine.think(gameOf(FENS[0]), { depth: 1 }).decision).rejects.toThrow(
      'There is no device "abacus"',
    );
  });
});

describe('options', () => {
  test.each([
    ['Hash', '0', 'The option Hash must be a whole number from 1 to 2048, not "0".'],
    ['coredepth', '2.5', 'The option CoreDepth must be a whole number from -1 to 12, not "2.5".'],
    ['null move', 'maybe', 'The option NullMove must be true or false, not "maybe".'],
    ['Contempt', '1', 'There is no option "Contempt". Choose from Design, Device, Threads, Hash,'],
  ])('%s = %s is refused', (name, value, message) => {
    const set = () => modelEngine().setOption(name, value);
    expect(set).toThrow(InputError);
    expect(set).toThrow(message);
  });

  test('Design changes what plays', async () => {
    const engine = openEngine({ design: 'brutus', device: 'model' });
    const nodes = async () => (
      engine.newGame(),
      (await engine.think(gameOf(FENS[1]), { depth: 3 }).decision).nodes
    );
    const before = await nodes();
    engine.setOption('design', 'pocket');
    expect(engine.name).toContain('(pocket on model)');
    expect(await nodes()).not.toBe(before);
    await engine.close();
  });

  test('the model refuses a limit on cycles', async () => {
    await expect(modelEngine().think(gameOf(FENS[1]), { cycles: 9 }).decision).rejects.toThrow(
      'counts no cycles',
    );
  });
});

test('a job too long for the search thread goes to the other, and a short one does not', async () => {
  const sent = [];
  const near = new InProcessModel(
    brutus,
    board(async (job) => (sent.push(job.depth), reference.run(job))),
  );
  for (const depth of [2, 9]) {
    const job = { kind: 'search', position: parseFen(FENS[0]), depth, nodeLimit: 40_000 };
    expect(await near.run(job)).toEqual(reference.run(job));
  }
  expect(sent).toEqual([9]);
});

describe('the table', () => {
  const stamp = { game: 7, search: 1 };
  const entry = { move: 796, score: MATE - 9, depth: 5, bound: 'exact' };

  test('keeps a mate as its distance from the node', () => {
    const table = Table.ofMegabytes(1);
    table.store(new TreeNode(START_POSITION, 4), stamp, entry);
    expect(table.find(new TreeNode(START_POSITION, 6), stamp)).toEqual({ ...entry, score: MATE - 11 });
  });

  test("finds neither another game's entry nor a torn one", () => {
    const [table, node] = [Table.ofMegabytes(1), new TreeNode(START_POSITION, 0)];
    table.store(node, stamp, entry);
    expect(table.find(node, { ...stamp, game: 8 })).toBeNull();
    const words = new Int32Array(table.memory);
    words[words.findLastIndex((word) => word !== 0) - 1] ^= 1 << 20;
    expect(table.find(node, stamp)).toBeNull();
  });
});
