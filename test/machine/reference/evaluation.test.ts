import { describe, expect, it } from 'vitest';
import { formatFen, parseFen, START_FEN } from '../../../src/machine/chess/fen.ts';
import { mirror } from '../../../src/machine/chess/mirror.ts';
import type { Position } from '../../../src/machine/chess/position.ts';
import { brutus } from '../../../src/machine/design/presets/brutus.ts';
import { weight } from '../../../src/machine/evaluation/term.ts';
import { STOCK_TERMS } from '../../../src/machine/evaluation/terms/stockTerms.ts';
import { engineOf, MOST_MOVES, somePositions } from './support.ts';

const engine = engineOf();
/** Tuning may bring a weight to zero, which would hide a miscount. */
const untuned = engineOf({
  evaluator: { terms: Object.fromEntries(STOCK_TERMS.map(({ name }) => [name, true])) },
});
const evaluate = (position: Position) => engine.run({ kind: 'evaluate', position });
const positions = [parseFen(MOST_MOVES), ...somePositions(5, 500)];

describe('the static score', () => {
  it('is the same in the mirror', () => {
    for (const position of positions) {
      const { score, phase, terms } = evaluate(position);
      const negated = terms.map(({ middlegame, endgame }) => weight(-middlegame, -endgame));
      expect(evaluate(mirror(position)), formatFen(position)).toMatchObject({ score, phase, terms: negated });
    }
  });

  it('is the blend of its terms, although it takes short cuts', () => {
    for (const position of positions) {
      const { score, phase, terms } = evaluate(position);
      const blend = terms.reduce(
        (sum, term) => sum + term.middlegame * phase + term.endgame * (32 - phase),
        0,
      );
      expect(score, formatFen(position)).toBe(
        Math.round((position.turn === 'white' ? blend : -blend) / 32) + brutus.parameters.evaluator.tempo,
      );
    }
  });

  it('is held within its limit', () => {
    const terms = { material: { queen: weight(2000, 2000) }, imbalance: false };
    const position = parseFen('QQQQQQQQ/QQQQQQQ1/8/8/8/8/8/K6k b - -');
    expect(engineOf({ evaluator: { terms } }).run({ kind: 'evaluate', position }).score).toBe(-30000);
  });

  it.each([
    [START_FEN, 32],
    [MOST_MOVES, 32],
    ['4k3/pppp4/8/8/8/8/8/4K3 w - -', 0],
    ['3qk3/8/8/8/8/8/8/RNB1K3 w - -', 11],
  ])('of %s has phase %i', (fen, phase) => {
    expect(evaluate(parseFen(fen)).phase).toBe(phase);
  });
});

describe('each term', () => {
  // Each row lists the weights that count for White, as [key, index in a list or null, times].
  it.each<[string, string, [string, number | null, number][]]>([
    [
      'material',
      'r3k3/8/8/8/8/8/PP6/1N2K3 w - -',
      [
        ['pawn', null, 2],
        ['knight', null, 1],
        ['rook', null, -1],
      ],
    ],
    [
      'pieceSquare',
      '4k3/8/2n5/8/8/8/8/6K1 w - -',
      [
        ['king', 6, 1],
        ['king', 4, -1],
        ['knight', 18, -1],
      ],
    ],
    ['passedPawns', '4k3/1p6/8/P3P3/8/7p/6P1/4K3 w - -', [['byRank', 1, 1]]],
    [
      'passedPawns',
      '4k3/8/8/8/P1P5/6Pp/8/4K3 w - -',
      [
        ['byRank', 0, 1],
        ['byRank', 2, -1],
      ],
    ],
    [
      'isolatedPawns',
      '4k3/pp6/8/8/8/P7/P2PP2P/4K3 w - -',
      [
        ['file', null, 2],
        ['exposed', null, 1],
      ],
    ],
    ['doubledPawns', '4k3/pp6/8/2P5/P7/P7/P1P4P/4K3 w - -', [['file', null, 2]]],
    ['bishopPair', '2b1kb2/8/8/8/8/8/8/2B1K3 w - -', [['pair', null, -1]]],
    [
      'rookFiles',
      '1r2k3/1p6/8/8/8/R7/2P5/RRR1K3 w - -',
      [
        ['open', null, 1],
        ['halfOpen', null, 1],
      ],
    ],
    [
      'squareControl',
      '7k/8/8/8/8/5N2/8/K7 w - -',
      [
        ['ourHalf', null, 2],
        ['theirHalf', null, 2],
      ],
    ],
    [
      'kingSafety',
      'k7/8/8/8/8/5P1q/6PP/6K1 w - -',
      [
        ['nearShield', null, 2],
        ['farShield', null, 1],
        ['attacked', 2, 1],
        ['attacked', 0, -1],
        ['bareWing', null, -1],
      ],
    ],
    [
      'kingSafety',
      'q5k1/6p1/8/8/8/8/6P1/6K1 w - -',
      [
        ['nearShield', null, 1],
        ['openFile', null, 2],
        ['attacked', 1, 1],
        ['attacked', 0, -1],
      ],
    ],
    // a5 is blockaded and escorted, e6 is held by the king, and h7 runs free.
    [
      'pawnRaces',
      '4k3/7P/n3P3/P7/1K6/8/8/8 w - -',
      [
        ['free', 2, 1],
        ['farFromKing', null, 1],
        ['escorted', null, 1],
      ],
    ],
    ['pawnRaces', '4k3/8/8/8/P7/8/8/4K3 w - -', [['unstoppable', null, 1]]],
    [
      'imbalance',
      '4k3/pppp4/8/8/8/8/8/2B1K3 w - -',
      [
        ['pawnsGone', null, 6],
        ['cannotWin', null, 1],
      ],
    ],
    [
      'threats',
      '4k3/8/2n1r3/3P3p/8/8/8/K6R w - -',
      [
        ['piece', null, 2],
        ['byPawn', null, 1],
        ['loosePawn', null, 1],
      ],
    ],
    [
      'pawnChains',
      '4k3/8/8/3PP3/2P5/1P6/P7/4K3 w - -',
      [
        ['ourHalf', null, 2],
        ['theirHalf', null, 2],
      ],
    ],
  ])('%s counts the right things in %s', (name, fen, uses) => {
    const index = STOCK_TERMS.findIndex((term) => term.name === name);
    const total = (half: 'middlegame' | 'endgame') =>
      uses.reduce(
        (sum, [key, at, times]) => sum + times * [STOCK_TERMS[index].weights[key]].flat()[at ?? 0][half],
        0,
      );
    const { terms } = untuned.run({ kind: 'evaluate', position: parseFen(fen) });
    expect(terms[index]).toEqual(weight(total('middlegame'), total('endgame')));
  });
});
