import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { parseFen, START_POSITION } from '../../../src/machine/chess/fen.ts';
import { formatPgn } from '../../../src/machine/chess/pgnWriter.ts';
import { formatUci } from '../../../src/machine/chess/rules.ts';
import { gamesOf } from './support.ts';

test('a set-up game with Black to move has the roster, its other tags in ASCII order and its move numbers', () => {
  const pgn = formatPgn({
    start: parseFen('4k2r/P7/8/8/8/8/8/4K3 b k - 0 30'),
    moves: ['e8g8', 'a7a8n', 'f8a8', 'e1e2', 'a8a2'],
    comments: ['', '+1.00/3'],
    tags: { Termination: 'normal', White: 'A', PlyCount: '5' },
    lastComment: 'resignation',
    result: '0-1',
  });
  expect(pgn).toBe(
    '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "A"]\n[Black "?"]\n[Result "0-1"]\n' +
      '[FEN "4k2r/P7/8/8/8/8/8/4K3 b k - 0 30"]\n[PlyCount "5"]\n[SetUp "1"]\n[Termination "normal"]\n\n' +
      '30... O-O 31. a8=N {+1.00/3} 31... Rxa8 32. Ke2 Ra2+ {resignation} 0-1\n\n',
  );
});

test('awkward names and comments stay text, and long games wrap', async () => {
  const moves = 'e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1 f7f6'.split(' ');
  const comments = moves.map(() => '} 1-0\n[Event "x"] % {');
  const name = 'a "b" \\ c';
  const game = { start: START_POSITION, moves, comments, result: '*' } as const;
  const lines = formatPgn({ ...game, tags: { White: name, Black: 'two\nlines' } }).split('\n');
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(80);
  const games = await gamesOf(lines.join('\n'));
  expect(games.map(({ plies }) => plies.map(({ move }) => formatUci(move!)))).toEqual([moves]);
  expect([games[0].tags.get('White'), games[0].tags.get('Black')]).toEqual([name, 'two lines']);
  const chess = new Chess();
  chess.loadPgn(formatPgn({ ...game, tags: {} }));
  expect(chess.history({ verbose: true }).map(({ lan }) => lan)).toEqual(moves);
});
