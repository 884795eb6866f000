import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { formatFen, parseFen, START_FEN } from '../../../src/machine/chess/fen.ts';
import { squareNumber } from '../../../src/machine/chess/squares.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import type { PriorityRule } from '../../../src/machine/moveOrder/priorityRule.ts';
import { PLAIN_SEARCH } from '../../../src/machine/options/options.ts';
import { PlainSearch } from './plainSearch.ts';
import { engineOf, KIWIPETE, MOST_MOVES, searchJob, somePositions, trace } from './support.ts';

/** brutus without its options, which options.test.ts covers. */
const plainWith = (search = {}) => ({ search: { ...PLAIN_SEARCH, ...search } });
const engine = engineOf(plainWith());
const search = (...job: Parameters<typeof searchJob>) => engine.run(searchJob(...job));
const staticScore = (fen: string) => engine.run({ kind: 'evaluate', position: parseFen(fen) }).score;

/** Positions whose trees are small enough for the plain search. */
function smallTrees(seed: number, count: number, depth: number, nodeLimit: number, by = engine) {
  const small = somePositions(seed, 12 * count).filter(
    (position) => by.run({ kind: 'search', position, depth, nodeLimit }).status === 'done',
  );
  expect(small.length).toBeGreaterThanOrEqual(count);
  return small.slice(0, count);
}

const scrambled: PriorityRule = {
  victim: ({ square, piece, killer }) => ((squareNumber(square) * 7) % 5) + (piece ? 250 : killer ? 2 : 0),
  aggressor: ({ square, piece, killer }) =>
    (squareNumber(square) * 11 + piece.length * 50 + +killer * 99) % 255,
};

describe('against a plain search', () => {
  it('scores as minimax to depth 2 with full-window quiescence at its leaves', () => {
    const plain = new PlainSearch(resolveDesign(plainWith()));
    for (const position of smallTrees(2, 12, 2, 200)) {
      const { score } = engine.run({ kind: 'search', position, depth: 2 });
      expect(score, formatFen(position)).toBe(plain.minimax(position, 2));
    }
  });

  it.each([
    ['killers', plainWith()],
    ['no killers and a short stack', plainWith({ killers: false, stackPlies: 8 })],
    ['a scrambled priority rule', { ...plainWith(), parts: { priority: scrambled } }],
  ])('reports the same events with %s', (_, description) => {
    const fast = engineOf(description);
    for (const position of smallTrees(3, 10, 3, 1500, fast)) {
      const plain = new PlainSearch(resolveDesign(description));
      const score = plain.alphaBeta(position, 3, -32767, 32767, 0, Math.min(position.halfmoveClock, 99));
      const result = trace(fast, { kind: 'search', position, depth: 3 });
      expect(result.events, formatFen(position)).toEqual(plain.events);
      expect(result).toMatchObject({ score, nodes: plain.events.length / 2 });
    }
  });
});

describe('the end of the game', () => {
  const MATE_IN_ONE = '6k1/5ppp/8/8/8/8/8/R3K3 w - -';

  it.each([
    ['mate in one, seen by quiescence', searchJob(MATE_IN_ONE, 1), 31999, 'a1a8'],
    ['mate below the root of a host', searchJob(MATE_IN_ONE, 1, { rootPly: 5 }), 31994, 'a1a8'],
    ['being mated', searchJob('R5k1/5ppp/8/8/8/8/8/4K3 b - -', 0), -32000, null],
    ['stalemate', searchJob('7k/5Q2/8/8/8/8/8/K7 b - -', 1), 0, null],
    ['mate on the fiftieth move', searchJob('8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113', 2), 31999, 'g3h3'],
    ['a draw by fifty moves', searchJob('7k/8/8/8/8/8/8/KQ6 w - - 99 90', 3), 0, 'b1c1'],
    ['a clock past 99 as 99', searchJob('6k1/5ppp/8/8/8/8/8/R3K3 w - - 140 90', 1), 31999, 'a1a8'],
    ['218 moves', searchJob(MOST_MOVES, 2), 31999, expect.any(String)],
  ])('scores %s', (_, job, score, bestMove) => {
    expect(engine.run(job)).toMatchObject({ status: 'done', score, bestMove });
    expect(engineOf().run(job)).toMatchObject({ status: 'done', score, bestMove });
  });

  it("lets a pawn's move escape the fifty-move rule", () => {
    const { score, bestMove } = search('7k/8/8/8/8/8/P7/KQ6 w - - 99 90', 2);
    expect(score).toBeGreaterThan(900);
    expect(bestMove).toMatch(/^a2/);
  });

  it('draws after a capture that answers a check at 100', () => {
    const { events } = trace(engine, searchJob('6rk/8/8/8/8/8/8/K5Q1 w - - 99 90', 1));
    const check = events.findIndex(({ move }) => move === 'g1g7');
    expect(events.slice(check + 1, check + 3)).toMatchObject([{ move: 'g8g7' }, { ply: 2, score: 0 }]);
  });

  it('does not see stalemate in a quiet node', () => {
    const fen = '7k/5Q2/8/8/8/8/8/K7 b - -';
    expect(search(fen, 0)).toMatchObject({ score: staticScore(fen), bestMove: null, nodes: 1 });
  });
});

describe('quiescence', () => {
  it('tries en passant and promotions to a queen, and no other move to an empty square', () => {
    const { events } = trace(engine, searchJob('8/1P5k/8/3pP3/8/8/8/K7 w - d6', 0));
    expect(events.filter(({ ply, move }) => ply === 1 && move).map(({ move }) => move)).toEqual([
      'e5d6',
      'b7b8q',
    ]);
  });

  it('ends at the last ply', () => {
    const { events } = trace(engineOf(plainWith({ stackPlies: 8 })), searchJob(KIWIPETE, 0));
    expect(Math.max(...events.map(({ ply }) => ply as number))).toBe(7);
  });
});

describe('windows', () => {
  it('give the exact score inside, and a bound on it outside', () => {
    for (const position of smallTrees(4, 20, 2, 3000)) {
      const within = (alpha: number, beta: number) =>
        engine.run({ kind: 'search', position, depth: 2, alpha, beta }).score;
      const exact = within(-32767, 32767);
      expect(within(exact - 1, exact + 1)).toBe(exact);
      expect(within(exact + 50, exact + 51)).toSatisfy(
        (score: number) => score >= exact && score <= exact + 50,
      );
      expect(within(exact - 51, exact - 50)).toSatisfy(
        (score: number) => score <= exact && score >= exact - 50,
      );
    }
  });
});

describe('killers', () => {
  it('save nodes and leave the score alone', () => {
    const without = engineOf(plainWith({ killers: false })).run(searchJob(START_FEN, 4));
    expect(search(START_FEN, 4)).toMatchObject({ score: without.score });
    expect(search(START_FEN, 4).nodes).toBeLessThan(without.nodes);
  });

  it('last into the next search only on request, whatever else runs between', () => {
    const job = searchJob('6k1/5ppp/8/8/8/8/8/R3K3 w - -', 1, { alpha: 30000, beta: 30001 });
    const fresh = engine.run(job);
    expect(fresh.nodes).toBeGreaterThan(10);
    engine.run({ kind: 'perft', position: job.position, depth: 2 });
    expect(engine.run({ kind: 'moves', position: job.position }).moves[0]).toBe('a1b1');
    expect(engine.run({ ...job, keepTables: true })).toMatchObject({ bestMove: 'a1a8', nodes: 2 });
    expect(engine.run(job)).toEqual(fresh);
  });
});

describe('stopping', () => {
  it('gives the best of the finished root moves at every node limit', () => {
    const job = searchJob(START_FEN, 2);
    const whole = trace(engine, job);
    for (let nodeLimit = 1; nodeLimit < whole.nodes; nodeLimit++) {
      const { events, ...result } = trace(engine, { ...job, nodeLimit });
      expect(events).toEqual(whole.events.slice(0, events.length));
      const rootMoves = events.filter(({ ply, move }) => ply === 1 && move).map(({ move }) => move);
      const scores = events
        .filter((event) => event.ply === 1 && 'score' in event)
        .map(({ score }) => 0 - Number(score));
      const score = Math.max(-32767, ...scores);
      const bestMove = rootMoves[scores.indexOf(score)] ?? null;
      expect(result).toMatchObject({ status: 'nodeLimit', nodes: nodeLimit, score, bestMove });
    }
    expect(engine.run({ ...job, nodeLimit: whole.nodes }).status).toBe('done');
  });

  it('gives the static score of a root that has stood pat', () => {
    const expected = { status: 'nodeLimit', score: staticScore(KIWIPETE), bestMove: null };
    expect(search(KIWIPETE, 0, { nodeLimit: 1 })).toMatchObject(expected);
  });

  it('aborts, and is then as good as new', () => {
    const before = search(KIWIPETE, 1);
    let polls = 0;
    const aborted = engine.run(searchJob(KIWIPETE, 30), { shouldAbort: () => ++polls > 2 });
    expect(aborted).toMatchObject({ status: 'aborted', nodes: 2048 });
    expect(search(KIWIPETE, 1)).toEqual(before);
  });
});

it('keeps the signature of a saved design', () => {
  const saved = readFileSync(new URL('../design/fixtures/version1.json', import.meta.url), 'utf8');
  const { score, bestMove, nodes } = engineOf(JSON.parse(saved)).run(searchJob(KIWIPETE, 3));
  expect({ score, bestMove, nodes }).toMatchInlineSnapshot(`
    {
      "bestMove": "e2a6",
      "nodes": 17367,
      "score": 65,
    }
  `);
});
