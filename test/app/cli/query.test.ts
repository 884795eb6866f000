import { expect, test } from 'vitest';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -';
const query = (words: string) => ['query', ...words.split(' '), '--device', 'model'];

test.for([
  ['targets e5', 'd3 c4 g4 c6 g6 d7 f7'],
  ['targets E5 --captures', 'g6 d7 f7'],
  ['targets e5 --quiet', 'd3 c4 g4 c6'],
  ['targets e1', 'c1 d1 f1 g1'],
  ['attackers h3', 'g2 f3'],
  ['attackers h3 --pawns', 'g2'],
  ['attackers h3 --nobles', 'f3'],
  ['attackers g4 --quiet --pawns', 'g2'],
  ['attackers all --pawns', 'g2 d5'],
])('query %s', async ([words, squares]) => {
  const { status, report } = await cassiusJson([...query(words), '--fen', KIWIPETE]);
  expect([status, report.design, report.squares.join(' ')]).toEqual([0, 'cheops', squares]);
});

test('any-capture answers for each position of a file', async () => {
  const file = scratchFile('two.epd', `${KIWIPETE}\n7k/8/8/8/8/8/8/N6K w - -\n`);
  const { report } = await cassiusJson([...query('any-capture'), file]);
  expect(report.results.map(({ answer }) => answer)).toEqual([true, false]);
  expect((await cassiusJson(query('any-capture'))).report.answer).toBe(false);
});

test('an empty answer says when the square is the reason', async () => {
  expect((await cassius(query('targets g8'))).stdout).toContain(
    'none (white is to move, and has no piece on g8)',
  );
});

test.for([
  ['query', /no question\. Ask "attackers SQUARE"/],
  ['query defenders e4', /no question "defenders"/],
  ['query targets', /targets needs a square from a1 to h8/],
  ['query attackers i9', /attackers needs a square .* not "i9"/],
  ['query any-capture --quiet', /cannot go with --quiet/],
  ['query any-capture --design pocket', /pocket has no array that takes queries/],
  ['eval --design cheops', /cheops has no evaluator/],
  ['cosim --check eval --design cheops', /cheops has no evaluator/],
  ['search --depth 1 --design belle-1976', /belle-1976 cannot search/],
  ['prove --design belle-1976', /prove works on victim and aggressor arrays, and belle-1976 has none/],
  ['emit --part generator --design cheops', /--part generator works on .* cheops has none/],
  ['tune - --out tuned.json --design cheops', /cheops has no evaluation terms to tune/],
] as const)('%s is refused', async ([line, message]) => {
  expect(await cassius(line.split(' '))).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
