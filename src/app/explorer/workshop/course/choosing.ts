/** From the squares that ask to the one that wins, and the mask that remembers it. */
import { Random } from '../../../../machine/chess/random.ts';
import { squareNumber } from '../../../../machine/chess/squares.ts';
import type { Case, Cycle, Exercise } from '../exercise.ts';

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

/** Every sequence of this length. */
export function sequencesOf<T>(items: readonly T[], length: number): T[][] {
  return length === 0
    ? [[]]
    : sequencesOf(items, length - 1).flatMap((start) => items.map((last) => [...start, last]));
}

function* comparatorCases(): Generator<Case> {
  // Between them, the two pairs show every bit of a square both ways.
  for (const squares of [
    ['c3', 'f6'],
    ['f3', 'c6'],
    ['a1', 'h8'],
    ['h4', 'a5'],
  ] as const) {
    const [lower_square, upper_square] = squares.map(squareNumber);
    for (const [lower_priority, upper_priority] of sequencesOf(EIGHT, 2)) {
      const best_square = upper_priority > lower_priority ? upper_square : lower_square;
      const expected = { best_square, best_priority: Math.max(lower_priority, upper_priority) };
      yield {
        cycles: [{ inputs: { lower_square, lower_priority, upper_square, upper_priority }, expected }],
        picture: {
          men: [],
          framed: best_square,
          lamps: [
            [lower_square, lower_priority],
            [upper_square, upper_priority],
          ],
        },
      };
    }
  }
}

function arbiterCase(priorities: readonly number[]): Case {
  const found = priorities.some((priority) => priority > 0);
  const winner = priorities.indexOf(Math.max(...priorities));
  const inputs = { priorities: priorities.reduceRight((bits, priority) => 8 * bits + priority, 0) };
  const lamps = priorities.flatMap((priority, square) => (priority > 0 ? [[square, priority] as const] : []));
  return {
    cycles: [{ inputs, expected: found ? { found, winner } : { found } }],
    picture: { men: [], lamps, framed: found ? winner : undefined },
    given: `priorities = ${priorities.join(' ')}`,
  };
}

const CROWDED_CASES = 2000;

function arbiterCases(): Case[] {
  const none = EIGHT.map(() => 0);
  const pairs = sequencesOf(EIGHT, 4).flatMap(([first, second, a, b]) =>
    first < second ? [none.with(first, a).with(second, b)] : [],
  );
  const random = new Random(1);
  const crowded = Array.from({ length: CROWDED_CASES }, () =>
    EIGHT.map(() => random.below(8) * random.below(2)),
  );
  const askers = (priorities: readonly number[]): number => priorities.filter(Boolean).length;
  return [...pairs, ...crowded].sort((a, b) => askers(a) - askers(b)).map(arbiterCase);
}

function* maskCases(): Generator<Case> {
  const actions = [
    ...EIGHT.map((square) => ({ close: true, square, reopen: false })),
    { close: false, square: 1, reopen: false },
    ...[false, true].map((close) => ({ close, square: 2, reopen: true })),
  ];
  for (const length of [0, 1, 2, 3]) {
    for (const found of [0b11111111, 0b01010101, 0]) {
      for (const sequence of sequencesOf(actions, length)) {
        let closed = 0;
        const cycles = [...sequence, { close: false, square: 0, reopen: false }].map((action): Cycle => {
          const cycle = { inputs: { found, ...action }, expected: { asking: found & ~closed } };
          closed = action.reopen ? 0 : closed | (Number(action.close) << action.square);
          return cycle;
        });
        const among = (bits: number): number[] => EIGHT.filter((square) => (bits >> square) & 1);
        yield {
          cycles,
          picture: {
            men: [],
            lamps: among(found & ~closed).map((square) => [square, null]),
            closed: among(closed),
          },
        };
      }
    }
  }
}

export const CHOOSING_EXERCISES: readonly Exercise[] = [
  {
    id: 'comparator',
    title: 'A comparator',
    hint: 'Ask whether the upper one is strictly greater, and let that choose.',
    cases: comparatorCases,
  },
  {
    id: 'arbiter',
    title: 'The arbiter',
    hint: 'Write a function that takes a list of contenders, calls itself on both halves, and compares the two winners.',
    cases: arbiterCases,
  },
  {
    id: 'mask',
    title: 'The mask',
    hint: 'Bits(8).of(1).shl(io.square) has one bit set. Chain .elseWhen(…) to the when, so that reopen comes first.',
    hasClock: true,
    cases: maskCases,
  },
];
