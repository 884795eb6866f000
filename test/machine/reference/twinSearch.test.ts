import { expect, test } from 'vitest';
import { SUITE } from '../../../src/host/verify/suite.ts';
import { INFINITE_SCORE, MATE, type SearchNode } from '../../../src/index.ts';
import { START_POSITION } from '../../../src/machine/chess/fen.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { controller } from '../../../src/machine/hardware/search/controller.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';

/** docs/design/search.md, step by step. */
function contract(node: SearchNode) {
  const { depth, beta, clock, inCheck } = node;
  if (clock > 100 || (clock === 100 && !inCheck)) return 0;
  if (node.isLastPly) return node.evaluate();
  const isQuiet = depth === 0 && !inCheck;
  let best = isQuiet ? node.evaluate() : -INFINITE_SCORE;
  if (best >= beta) return best;
  node.adopt(null, best);
  const moves = node.moves({ quiescent: depth === 0, usesKillers: depth > 0 });
  for (const move of moves) {
    const window = { depth: Math.max(depth - 1, 0), alpha: -beta, beta: -Math.max(node.alpha, best) };
    const score = -node.search(move, window);
    if (score > best) node.adopt(move, (best = score));
    if (score < beta) continue;
    const isEnPassant = move.piece === 'pawn' && move.from[0] !== move.to[0];
    if (depth > 0 && !move.captured && !move.promotion && !isEnPassant) node.storeKiller(move);
    return score;
  }
  if (moves.length > 0 || isQuiet) return best;
  return inCheck ? node.rootPly + node.ply - MATE : 0;
}

const engineWith = (twin: unknown) =>
  new ReferenceEngine(
    resolveDesign({ search: { stackPlies: 8 }, parts: { controller: { module: controller, twin } } }),
  );

function trace(engine: ReferenceEngine, job) {
  const events: unknown[] = [];
  const record = (event: unknown) => void events.push(event);
  const result = engine.run(job, { observer: { nodeEntered: record, nodeLeft: record } });
  return JSON.stringify([result, events]);
}

test('the stock search, written as a twin, is the stock search node for node', () => {
  const [stock, twin] = [engineWith('stock'), engineWith(contract)];
  SUITE.forEach(({ position, id }, index) => {
    const job = {
      kind: 'search',
      position,
      depth: 3,
      nodeLimit: 300,
      rootPly: index,
      keepTables: index % 2 > 0,
    };
    expect(trace(twin, job), id).toBe(trace(stock, job));
  });
});

const job = { kind: 'search', position: START_POSITION, depth: 6 } as const;

test('an abort stops a twin', () => {
  let asked = 0;
  const result = engineWith(contract).run(job, { shouldAbort: () => ++asked > 1 });
  expect(result).toMatchObject({ status: 'aborted', nodes: 1024 });
});

test.for([
  [() => undefined, 'parts.controller.twin: must return a whole number from -32767 to 32767, not undefined'],
  [(node) => node.search(node.moves()[0], node), 'The stack ends at ply 7'],
  [(node) => node.search({ ...node.moves()[0] }, node), "did not come from this node's moves()"],
  [
    (node) => node.search(node.moves()[0], { depth: 1 }),
    'must be whole numbers, not 1, undefined and undefined',
  ],
] as const)('a faulty twin is told why: %#', ([twin, message]) => {
  expect(() => engineWith(twin).run(job)).toThrow(message);
});
