import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import type { Details } from '../../../../src/host/verify/generator/bench.ts';
import { judge, rulingOn } from '../../../../src/host/verify/generator/judge.ts';
import type { MoveMode } from '../../../../src/host/verify/generator/modes.ts';
import { ruleCases } from '../../../../src/host/verify/generator/suite.ts';
import { formatFen, parseFen } from '../../../../src/machine/chess/fen.ts';
import { squareNumber } from '../../../../src/machine/chess/squares.ts';

/** The king's only legal move is to take the rook. */
const ruling = rulingOn(parseFen('7k/8/8/8/8/8/1r6/K7 w - - 0 1'));

function faults(mode: MoveMode, ...moves: (string | [string, Details])[]) {
  const entries = moves.map((each) => {
    const [move, details] = typeof each === 'string' ? [each, {}] : each;
    return { from: squareNumber(move.slice(0, 2)), to: squareNumber(move.slice(2)), promotion: 0, details };
  });
  return judge(ruling, { entries, ending: {}, cycles: 1 }, { mode });
}

test('legal asks for exactly the legal moves, each once', () => {
  expect(faults('legal', 'a1b2')).toEqual([]);
  expect(faults('legal', 'a1a2', 'a1a2', 'a1c3')).toEqual([
    'missing: a1b2',
    'extra, and pseudo-legal: a1a2',
    'extra, and not even pseudo-legal: a1c3',
    'listed more than once: a1a2',
  ]);
});

test('pseudo-legal allows a move into check, and nothing else', () => {
  expect(faults('pseudo-legal', 'a1b2', 'a1a2')).toEqual([]);
  expect(faults('pseudo-legal', 'a1a2', 'a1c3')).toEqual([
    'missing: a1b2',
    'extra, and not even pseudo-legal: a1c3',
  ]);
});

test('move_legal sets a candidate aside, and the other outputs are checked', () => {
  expect(faults('legal', ['a1b2', { move_legal: 1 }], ['a1a2', { move_legal: 0 }])).toEqual([]);
  expect(faults('pseudo-legal', ['a1b2', { move_legal: 0 }])).toEqual(['with a1b2, move_legal is 0, not 1']);
  expect(faults('legal', ['a1b2', { move_piece: 6, move_captured: 0, in_check: 1 }])).toEqual([
    'with a1b2, move_captured is 0, not 4',
    'with a1b2, in_check is 1, not 0',
  ]);
});

test('every written position of the suite is sound, and has the legal moves of chess.js', () => {
  for (const { position } of ruleCases()) {
    const fen = formatFen(position);
    const moves = new Chess(fen).moves({ verbose: true }).map(({ lan }) => lan);
    expect([...rulingOn(parseFen(fen)).legal.keys()].sort(), fen).toEqual(moves.sort());
  }
});
