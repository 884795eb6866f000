import { expect, test } from 'vitest';
import { isRight } from '../../../src/app/explorer/lessons/lesson.ts';
import { gameOf } from '../../../src/app/explorer/page/game.ts';
import { END, homePlace, readPlace, writePlace } from '../../../src/app/explorer/page/place.ts';
import { scoreText } from '../../../src/app/explorer/words.ts';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { el } from '../../../src/platform/wording/markup.ts';

const DESIGNS = ['brutus', 'a & b=c #1'];

test('a place survives its URL', () => {
  const change = {
    mode: 'play',
    depth: 0,
    killers: false,
    cycle: END,
    square: 'e4',
    moves: 'e2e4 a7a8q',
  } as const;
  const place = { ...homePlace(DESIGNS[1]), ...change };
  const reading = readPlace(writePlace(place), DESIGNS);
  expect({ ...homePlace(DESIGNS[0]), ...reading.change }).toEqual(place);
  expect(reading.problems).toEqual([]);
});

test('a link that has been shared keeps its meaning', () => {
  expect(
    readPlace('design=brutus&fen=8/8/8/8/8/8/k7/7K+b+-+-&cycle=12&depth=2&view=fsm&later=1', DESIGNS),
  ).toEqual({
    change: { design: 'brutus', fen: '8/8/8/8/8/8/k7/7K b - - 0 1', cycle: 12, depth: 2, view: 'fsm' },
    problems: [],
  });
});

test.for([
  'design=deep',
  'cycle=-1',
  'cycle=1e99',
  'depth=8',
  'view=__proto__',
  'fen=8/8',
  'moves=e4',
  'square=%',
])('%s is left out, with a message', (query) => {
  const { change, problems } = readPlace(query, DESIGNS);
  expect(change).toEqual({});
  expect(problems).toEqual([expect.stringMatching(new RegExp(query.split('=')[0], 'i'))]);
});

test('text stays text, in content and in attributes', () => {
  expect(el('p', { title: '"><i>', hidden: false }, '<b>&', el('q')).text).toBe(
    '<p title="&#34;&#62;&#60;i&#62;">&#60;b&#62;&#38;<q></q></p>',
  );
});

test.for([
  [START_FEN, 'f2f3 e7e5 g2g4 d8h4', 'Checkmate: Black wins.'],
  [START_FEN, 'e2e4 g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 f6g8 f3g1', 'Draw by repetition.'],
  [START_FEN, 'e2e4 e2e4 e7e5', null],
  ['7k/8/8/6Q1/8/8/8/K7 w - -', 'g5g6', 'Draw by stalemate.'],
  ['7k/8/8/8/8/8/1r6/KN6 w - -', 'a1b2', 'Draw: neither side can mate.'],
  ['6bk/8/8/8/8/8/1r6/KB6 w - -', 'a1b2', 'Draw: neither side can mate.'],
  ['7k/8/8/8/8/8/8/KR6 w - - 99 80', 'b1b2', 'Draw by the fifty-move rule.'],
  ['8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113', 'g3h3', 'Checkmate: White wins.'],
] as const)('the game %s, %s', ([fen, moves, result]) => expect(gameOf(fen, moves).result).toBe(result));

test.for([
  ['E5, d6', ['d6', 'e5'], true],
  ['e5d6', ['d6', 'e5'], true],
  ['e5', ['d6', 'e5'], false],
  ['e5 d6 a1', ['d6', 'e5'], false],
  [' +1,024 ', 1024, true],
  ['−3', -3, true],
  ['', 0, false],
] as const)('the answer %j to %j', ([given, answer, expected]) =>
  expect(isRight(given, answer)).toBe(expected),
);

test('scores are short', () => {
  expect([0, 35, -32767, 31997, -31998].map(scoreText)).toEqual(['0', '+35', '−∞', '+M2', '−M1']);
});
