import { describe, expect, it } from 'vitest';
import { elaborate, recordOf, UInt } from '../../../../src/compiler/hdl/index.ts';
import { simulate } from '../../../../src/compiler/testbench/simulate.ts';
import { emitVerilog } from '../../../../src/compiler/verilog/emit.ts';
import { formatFen, parseFen } from '../../../../src/machine/chess/fen.ts';
import { mirror } from '../../../../src/machine/chess/mirror.ts';
import { resolveDesign } from '../../../../src/machine/design/design.ts';
import { defineTerm, weight, type Weight } from '../../../../src/machine/evaluation/term.ts';
import { STOCK_TERMS } from '../../../../src/machine/evaluation/terms/stockTerms.ts';
import { evaluator } from '../../../../src/machine/hardware/evaluator/evaluator.ts';
import { ReferenceEngine } from '../../../../src/machine/reference/engine.ts';
import { MOST_MOVES, somePositions } from '../../reference/support.ts';
import { inputsOf } from './inputs.ts';

const extremes = [
  MOST_MOVES,
  'QQQQQQQQ/QQQQQQQ1/8/8/8/8/8/K6k b - -',
  '7k/PPPPPP2/6PP/8/8/8/8/KRRRRRRR b - -',
  '8/8/8/2q1q3/3K4/2q1q3/8/7k w - -',
  'k7/8/8/8/8/8/8/7K w - -',
].map((fen) => parseFen(fen));
const positions = [...extremes, ...extremes.map(mirror), ...somePositions(6, 300)];

/** Running terms lie outside the evaluator, so they are built in it instead. */
function designOf(description: { evaluator?: object; parts?: object }) {
  return resolveDesign({ ...description, evaluator: { ...description.evaluator, incremental: false } });
}

async function expectAgreement(description: object, count: number) {
  const design = designOf(description);
  const engine = new ReferenceEngine(design);
  const circuit = await simulate(evaluator(design));
  for (const position of positions.slice(0, count)) {
    circuit.poke(inputsOf(position));
    for (let edge = 0; edge < design.parameters.evaluator.pipeline; edge++) circuit.step();
    const { score, phase, terms } = engine.run({ kind: 'evaluate', position });
    const seen = { score: circuit.peek('score'), phase: circuit.peek('phase'), terms: circuit.peek('terms') };
    expect(seen, formatFen(position)).toEqual({ score, phase, terms });
  }
}

/** Every stock weight replaced, given its term's limit and a number of its own. */
function reweighted(choose: (limit: number, serial: number) => Weight) {
  let serial = 0;
  return Object.fromEntries(
    STOCK_TERMS.map(({ name, weights, weightLimit = 255 }) => {
      const next = () => choose(weightLimit, serial++);
      return [
        name,
        recordOf(Object.keys(weights), (key) => ('length' in weights[key] ? weights[key].map(next) : next())),
      ];
    }),
  );
}

function scattered(limit: number, serial: number) {
  const reach = Math.min(limit, 1000);
  return ((serial * 7919) % (2 * reach + 1)) - reach;
}

const ownTerm = defineTerm({
  name: 'ownTerm',
  doc: 'Uses what no stock term does.',
  weights: { seventh: weight(21, -30), reach: weight(1, 0), enemyKnights: [weight(5, 7), weight(-3, 2)] },
  circuit({ us, them }, weights, score) {
    score.add(weights.seventh, us.rook.onRank(6).or(them.attacks.onFile(0)));
    score.add(weights.reach, us.attacks.count());
    score.add(weights.reach, us.king.count());
    score.addEntry(weights.enemyKnights, them.knight.count());
  },
  software({ us, them }, weights, score) {
    const isOnSeventh = us.rook.squares().some((square) => square >> 3 === 6);
    if (isOnSeventh || them.attacks.files() & 1) score.add(weights.seventh, 1);
    score.add(weights.reach, us.attacks.count() + 1);
    if (them.knight.count() < 2) score.add(weights.enemyKnights[them.knight.count()], 1);
  },
});

describe('the circuit equals the software', () => {
  const only = (...names: string[]) =>
    Object.fromEntries(STOCK_TERMS.map(({ name }) => [name, names.includes(name)]));

  it('for brutus', () => expectAgreement({}, positions.length));

  it.each([
    ['every weight at its limit', 0, reweighted((limit) => weight(limit, -limit))],
    [
      'scattered weights',
      3,
      reweighted((limit, n) => weight(scattered(limit, n), scattered(limit, n + 1000))),
    ],
    ['weights of zero', 2, reweighted(() => weight(0, 0))],
    ['one small term', 1, only('bishopPair')],
  ])('with %s and a pipeline of %i', (_, pipeline, terms) =>
    expectAgreement({ evaluator: { pipeline, terms } }, 100),
  );

  it("for a user's term", () =>
    expectAgreement({ evaluator: { terms: only() }, parts: { terms: [ownTerm] } }, 100));
});

it("changes only a term's own module when one of its weights changes", () => {
  const filesOf = (description: object) => emitVerilog(elaborate(evaluator(designOf(description)))).files;
  const before = filesOf({});
  const after = filesOf({ evaluator: { terms: { material: { knight: { endgame: 301 } } } } });
  expect(Object.keys(after).filter((name) => after[name] !== before[name])).toEqual([
    'cassius_term_material.v',
  ]);
});

it('refuses a term whose value could pass 16 bits', () => {
  const huge = defineTerm({
    ...ownTerm,
    circuit: (_, weights, score) => score.add(weights.seventh, UInt(12).of(1)),
  });
  expect(() => resolveDesign({ parts: { terms: [huge] } })).toThrow(
    'evaluator.terms.ownTerm: with these weights its value needs 18 bits',
  );
});
