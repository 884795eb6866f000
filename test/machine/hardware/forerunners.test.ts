/** The two machines before the arrays of Belle and Brutus, straight from the DSL. */
import { describe, expect, test } from 'vitest';
import { queriesOf } from '../../../src/host/verify/queryCases.ts';
import { parseFen, START_POSITION } from '../../../src/machine/chess/fen.ts';
import { randomPositions } from '../../../src/machine/chess/randomPositions.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { oracleOf } from './charmOracle.ts';
import { startCore } from './support.ts';

const KIWIPETE = parseFen('r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -');

function somePositions(seed: number, count: number) {
  const positions = randomPositions(seed);
  return Array.from({ length: count }, () => positions.next().value);
}

function machineOf(name: string) {
  const design = resolveDesign({ extends: name });
  return { starting: startCore(design), reference: new ReferenceEngine(design) };
}

const MACHINES = { 'belle-1976': machineOf('belle-1976'), cheops: machineOf('cheops') };

test.for(Object.entries(MACHINES))(
  "%s lists the reference's moves in its order, and counts Kiwipete",
  async ([, { starting, reference }]) => {
    const run = await starting;
    for (const position of somePositions(1, 30))
      expect(run({ kind: 'moves', position }).moves).toEqual(
        reference.run({ kind: 'moves', position }).moves,
      );
    expect(run({ kind: 'perft', position: KIWIPETE, depth: 2 }).leaves).toBe(2039);
  },
);

describe('cheops', () => {
  const { starting, reference } = MACHINES.cheops;

  test('answers queries as chess.js does, and so does the reference', async () => {
    const run = await starting;
    for (const position of somePositions(2, 30)) {
      const [jobs, oracle] = [queriesOf(position), oracleOf(position)];
      expect(jobs.map((job) => run(job).squares)).toEqual(jobs.map(oracle));
      expect(jobs.map((job) => reference.run(job).squares)).toEqual(jobs.map(oracle));
    }
  });

  test("searches the reference's nodes", async () => {
    const run = await starting;
    for (const position of somePositions(3, 10)) {
      const job = { kind: 'search', position, depth: 2, nodeLimit: 200 } as const;
      expect({ ...run(job), cycles: null, movesMade: null }).toEqual(reference.run(job));
    }
  });
});

test("the ALU, the comparator and the push-down list, by a routine of one's own", async () => {
  const [a, b] = [-12_345, 27_182];
  const results = {
    ...{ pass: a, add: a + b, sub: a - b, and: a & b, or: a | b, xor: a ^ b, not: ~a },
    ...{ neg: -a, inc: a + 1, dec: a - 1, shl: a << 1, shr: a >> 1, min: a, max: b },
  };
  const search = {
    start: [{ a: 'jobDepth', dispatch: 'operations' }],
    operations: Object.keys(results).map((alu) => ({
      a: 'jobAlpha',
      b: 'jobBeta',
      alu,
      to: 'x',
      goto: 'end',
    })),
    end: [
      { a: 'x', push: true },
      { a: 'pop', to: 'rootScore', halt: 'done' },
    ],
  };
  const perft = {
    start: [
      { a: 'jobDepth', b: 0, if: 'equal', goto: 'start' },
      { a: 0, to: 'x' },
    ],
    fill: [{ push: true, a: 'x', b: 1022, alu: 'inc', to: 'x', if: 'less', goto: 'fill' }],
    empty: [
      { a: 'x', alu: 'dec', to: 'x' },
      { a: 'pop', b: 'x', unless: 'equal', halt: 'done' },
      { count: true, a: 'x', b: 0, if: 'greater', goto: 'empty' },
      { halt: 'done' },
    ],
  };
  const run = await startCore(
    resolveDesign({ extends: 'cheops', microcode: { routines: { search, perft } } }),
  );
  const position = START_POSITION;
  expect(
    Object.keys(results).map((_, depth) => run({ kind: 'search', position, depth, alpha: a, beta: b }).score),
  ).toEqual(Object.values(results).map((value) => (value << 16) >> 16));
  expect(run({ kind: 'perft', position, depth: 1 }).leaves).toBe(1023);
  // At depth 0 it loops for ever and ignores the abort, so the watchdog has to stop it.
  expect(run({ kind: 'perft', position, depth: 0 }, { abortAt: 200 }).status).toBe('aborted');
});
