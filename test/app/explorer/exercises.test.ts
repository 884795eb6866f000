import { describe, expect, test } from 'vitest';
import { sheetOf } from '../../../src/app/cli/actions/exercises/sheets.ts';
import { svgFile } from '../../../src/app/explorer/figures/drawing.ts';
import { failingCaseFigure } from '../../../src/app/explorer/figures/failingCase.ts';
import { buildAnswer } from '../../../src/app/explorer/workshop/buildAnswer.ts';
import { exerciseCalled, EXERCISES } from '../../../src/app/explorer/workshop/course/course.ts';
import type { Exercise } from '../../../src/app/explorer/workshop/exercise.ts';
import { grade } from '../../../src/app/explorer/workshop/grade.ts';
import { elaborate } from '../../../src/compiler/hdl/index.ts';

/** What a solution says, what a student might write in its place, and what the failing input must then show. */
const MISTAKES: Record<string, [string | RegExp, string, RegExp][]> = {
  decoder: [
    ['.unless(empty)', '', /kind = none, turn = white; ours is true/],
    ['ours.or(empty).not()', 'ours.not()', /kind = none.*theirs is true/],
    ['is(io.turn)', "is('white')", /turn = black; ours/],
  ],
  ray: [
    ["'rook', 'queen'", "'rook'", /queen.*leaving is false/],
    [
      'io.arriving.and(empty)',
      'io.arriving.unless(ours)',
      /side = black, turn = white, arriving = true; leaving is true/,
    ],
    [
      'ours.and(io.piece',
      'empty.not().and(io.piece',
      /rook, piece.side = black, turn = white; leaving is true/,
    ],
  ],
  knight: [
    [
      'any().unless(ours)',
      'any().and(empty)',
      /side = black, turn = white, knights = 0b00000001; reached is false/,
    ],
    ['any().unless(ours)', 'any()', /side = white, turn = white, knights.*reached is true/],
    ['knights.any()', 'knights.parity()', /knights = 0b00000011; reached is false/],
  ],
  pawns: [
    [
      'steps.and(io.thirdRank)',
      'io.pushed.and(io.thirdRank)',
      /kind = (pawn|knight).*thirdRank = true, pushed = true; push is true/,
    ],
    [
      'io.enPassant.or(empty.or(ours).not())',
      'empty.or(ours).not()',
      /enPassant = true, hits = true; reached is false/,
    ],
    ['steps.or(io.hits', 'io.pushed.or(io.hits', /kind = pawn.*pushed = true; reached is true/],
  ],
  victim: [
    ["'white' : 'black'", "'black' : 'white'", /kind = pawn.*outgoing.pawn.north is false/],
    [
      'io.attacked.set(pieceHits',
      'io.attacked.set(pieceHits.unless(ours)',
      /side = white, turn = white, incoming.ray.n = true; attacked is false/,
    ],
    [
      'and(empty, io.thirdRank)',
      'and(empty)',
      /none, turn = white, incoming.push.north = true; outgoing.push.north is true/,
    ],
  ],
  aggressor: [
    ["way === 'south'", "way === 'north'", /isTarget = true; outgoing.push.north is true/],
    ['.and(piece.side.is(turn))', '', /side = black, turn = white.*canMove is true/],
    [
      'empty.not().or(io.enPassant)',
      'empty.not()',
      /isTarget = true, enPassant = true; outgoing.pawn.south is false/,
    ],
  ],
  comparator: [
    ['.gt(', '.ge(', /lower.priority = 0, upper.square = f6, upper.priority = 0; best.square is f6/],
    ['.gt(', '.lt(', /upper.priority = 1; best.square is c3/],
    [
      'io.upper.priority.gt(io.lower.priority)',
      'io.upper.priority.any()',
      /lower.priority = 1, .*upper.priority = 1; best.square is f6/,
    ],
  ],
  arbiter: [
    ['.gt(', '.ge(', /= 1 1 0 0 0 0 0 0; winner is 1/],
    ['priority.any()', 'index.any()', /= 1 0 0 0 0 0 0 0; found is false/],
    ['contenders.slice(half)', 'contenders.slice(-1)', /^priorities = (0 )+1 (0 )*0; found is false/],
  ],
  mask: [
    ['closed.or(chosen)', 'chosen', /square = 0 \/ .*square = 1 \/ .*asking is 0b11111101/],
    ['.elseWhen(', '; m.when(', /close = true, square = 2, reopen = true \/ .*asking is 0b11111011/],
    ['io.found.and(closed.not())', 'closed.not()', /^found = 0b01010101, square = 0; asking is 0b11111111/],
  ],
  term: [
    [
      '.or(us.pawn.has(square - 7))',
      ' || us.pawn.has(square - 7)',
      /^a white knight on b5, a white pawn on c4; middlegame is 0/,
    ],
    [
      'us.pawn.has(square - 9).or',
      'us.pawn.has(square - 9).and',
      /^a white knight on b5, a white pawn on a4; middlegame is 0/,
    ],
    [
      'us.knight.has(square).and(isDefended)',
      'isDefended',
      /^a white knight on \w\d, a white pawn on \w\d; middlegame is 25/,
    ],
  ],
  lister: [
    ['during: unmake,', '', /hasMove = true \/ every input is low; does.unmake is false/],
    ['if: io.illegal,', 'if: io.illegal.not(),', /hasMove = true \/ every input is low; does.lists is false/],
    ["do: lists, goto: 'select'", "do: lists, goto: 'idle'", /low \/ every input is low; does.done is false/],
  ],
};

const graded = (exercise: Exercise, code: string) =>
  grade(exercise, sheetOf(exercise), buildAnswer(exercise, code));

async function failureOf(exercise: Exercise, code: string) {
  const result = await graded(exercise, code);
  if (!('failure' in result)) return expect.unreachable(JSON.stringify(result));
  const { picture, given, differences } = result.failure;
  if (picture) expect(svgFile(failingCaseFigure(picture))).not.toMatch(/NaN|undefined|[xy]="-/);
  return [given.join(' / '), ...differences.map(({ port, actual }) => `${port} is ${actual}`)].join('; ');
}

describe.for(EXERCISES)('$id', (exercise) => {
  const sheet = sheetOf(exercise);

  test('passes its solution and the stock module, and fails its blank', async () => {
    expect(await graded(exercise, sheet.solution)).toHaveProperty('pass');
    if (exercise.stock)
      expect(await grade(exercise, sheet, { netlist: elaborate(exercise.stock) })).toHaveProperty('pass');
    expect(await failureOf(exercise, sheet.blank)).toMatch(/ is /);
    expect(MISTAKES[exercise.id]).toHaveLength(3);
  });

  test.for(MISTAKES[exercise.id])('shows %s written as %s', async ([right, wrong, shown]) => {
    expect(await failureOf(exercise, sheet.solution.replace(right, wrong))).toMatch(shown);
  });
});

test.for([
  ['ours: Bool', 'ours: Bool, mine: Bool', 'no driver'],
  [/theirs/g, 'other', 'there is no 1-bit output theirs'],
  ['io.ours.set(ours)', "io.ours.set(m.delay('late', ours))", 'can hold no register'],
  ['export default', 'export const decoder =', 'needs an "export default"'],
  ["from 'cassius';", "from 'node:fs';", 'can import only cassius and cassius/hdl'],
  [/Side/g, 'openCore', 'cassius has no openCore in the workshop'],
] as const)('an answer with %s written as %s is refused', async ([right, wrong, words]) => {
  const decoder = exerciseCalled('decoder');
  expect(await graded(decoder, sheetOf(decoder).solution.replace(right, wrong))).toMatchObject({
    mistakes: [{ message: expect.stringContaining(words) }],
  });
});
