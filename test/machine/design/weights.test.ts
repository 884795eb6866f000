import { describe, expect, it } from 'vitest';
import { parseFen } from '../../../src/machine/chess/fen.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { brutus } from '../../../src/machine/design/presets/brutus.ts';
import tunedBrutus from '../../../src/machine/design/weights/brutus.ts';
import tunedPocket from '../../../src/machine/design/weights/pocket.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';

/** White is to move in every position here. */
function scorer(description: object) {
  const engine = new ReferenceEngine(resolveDesign(description));
  return (board: string) => engine.run({ kind: 'evaluate', position: parseFen(`${board} w - -`) }).score;
}

describe.each([tunedBrutus, tunedPocket])('$name', (description) => {
  const score = scorer(description);

  it('has a pawn of about 100 centipawns', () => {
    const { middlegame, endgame } = description.evaluator.terms.material.pawn;
    expect(Math.abs((middlegame + endgame) / 2 - 100)).toBeLessThanOrEqual(20);
  });

  it.each(['R', 'Q'])('drives a lone king to the edge, and then to a corner, with K and %s', (piece) => {
    const kings = ['8/8/8/4k3', '8/8/4k3/8', '8/4k3/8/8', '4k3/8/8/8', '5k2/8/8/8', '6k1/8/8/8', '7k/8/8/8'];
    const scores = kings.map((ranks) => score(`${ranks}/8/8/K7/1${piece}6`));
    expect(scores).toEqual(scores.toSorted((a, b) => a - b));
    expect(scores[6] - scores[0]).toBeGreaterThan(30);
  });
});

describe('personalities', () => {
  const NAMES = ['attacking', 'solid', 'positional'];
  const scorers = new Map([
    ['brutus', scorer(tunedBrutus)],
    ...NAMES.map((name) => [name, scorer({ extends: name })] as const),
  ]);

  it.each(NAMES)('%s differs from brutus in its weights alone', (name) => {
    const { evaluator, ...options } = resolveDesign({ extends: name }).parameters;
    const { terms } = brutus.parameters.evaluator;
    expect({ ...options, name: 'brutus', evaluator: { ...evaluator, terms } }).toEqual(
      resolveDesign({ extends: 'brutus' }).parameters,
    );
  });

  it.each([
    [
      'attacking',
      'pieces round the enemy king, for a pawn',
      'r1bq1rk1/pppn1ppp/4p3/6NQ/3P4/3B4/PPP2PPP/R1B2RK1',
      'r1bq1rk1/pppn1ppp/4p3/8/3P4/4PN2/PPP1BPPP/R1BQ1RK1',
    ],
    [
      'solid',
      'pawns at home before its king',
      'r1bq1rk1/ppp2ppp/2n2n2/3p4/3P4/2N2N2/PPP2PPP/R1BQ1RK1',
      'r1bq1rk1/ppp2ppp/2n2n2/3p4/3P2PP/2N2N2/PPP2P2/R1BQ1RK1',
    ],
    [
      'solid',
      'keeping a pawn',
      'r1bq1rk1/ppp2ppp/2n2n2/3p4/3P4/2N2N2/PPP2PPP/R1BQ1RK1',
      'r1bq1rk1/ppp2ppp/2n2n2/3p4/3P4/2N2N2/1PP2PPP/R1BQ1RK1',
    ],
    [
      'positional',
      'sound pawns',
      'r2q1rk1/ppp2ppp/5n2/8/8/5N2/PPP2PPP/R2Q1RK1',
      'r2q1rk1/ppp2ppp/5n2/8/8/2P2N2/P1P2PPP/R2Q1RK1',
    ],
    [
      'positional',
      'the two bishops',
      'r2q1rk1/pppb1ppp/5n2/8/8/3P1P2/PP1BB1PP/R2Q1RK1',
      'r2q1rk1/pppb1ppp/5n2/8/8/3P1P2/PP1BN1PP/R2Q1RK1',
    ],
  ])('%s gives more than any other for %s', (name, _, liked, other) => {
    const preference = (who: string) => scorers.get(who)!(liked) - scorers.get(who)!(other);
    const rivals = [...scorers.keys()].filter((who) => who !== name);
    expect(preference(name)).toBeGreaterThanOrEqual(
      Math.max(1, ...rivals.map((who) => preference(who) + 10)),
    );
  });
});
