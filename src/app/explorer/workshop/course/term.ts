/** An evaluation term, built as the evaluator would build it. */
import {
  COLOURS,
  type Colour,
  colourOf,
  EMPTY,
  opponentOf,
  PIECE_KINDS,
  pieceCode,
  type PieceCode,
} from '../../../../machine/chess/pieces.ts';
import { attackers } from '../../../../machine/chess/rules.ts';
import {
  fileOf,
  flipRank,
  type Offset,
  rankOf,
  SQUARE_NAMES,
  squareAt,
  SQUARES,
} from '../../../../machine/chess/squares.ts';
import { type EvaluationTerm, weight } from '../../../../machine/evaluation/term.ts';
import { outlineOf } from '../../../../machine/evaluation/termOutline.ts';
import { sharedName, SQUARE_SETS, type SquareSetName } from '../../../../machine/evaluation/termWires.ts';
import { termModule } from '../../../../machine/hardware/evaluator/termModule.ts';
import { pieceName } from '../../figures/pieces.ts';
import type { Case, Exercise, Picture, PortValues } from '../exercise.ts';

type Men = Picture['men'];

const OUTPOST = weight(25, 15);
const BEHIND: readonly Offset[] = [
  [-1, -1],
  [1, -1],
];
const ELSEWHERE: readonly Offset[] = [
  [0, -1],
  [-1, 1],
  [1, 1],
  [1, 0],
  [-2, -1],
];

function membersOf(board: readonly PieceCode[], colour: Colour, set: SquareSetName): number[] {
  if (set === 'attacks') return SQUARES.filter((square) => attackers(board, square, colour).length > 0);
  if (set === 'occupied')
    return SQUARES.filter((square) => board[square] !== EMPTY && colourOf(board[square]) === colour);
  return SQUARES.filter((square) => board[square] === pieceCode(colour, set));
}

/** Every port that a term may ask for, each worked out only if it is read. */
function inputsOf(board: readonly PieceCode[]): PortValues {
  const bitsOf = (places: readonly number[]): bigint =>
    places.reduce((bits, place) => bits | (1n << BigInt(place)), 0n);
  const inputs = { board: board.reduceRight((bits, piece) => (bits << 4n) | BigInt(piece), 0n) };
  const views = {
    squares: bitsOf,
    files: (squares: number[]) => bitsOf(squares.map(fileOf)),
    ranks: (squares: number[]) => bitsOf(squares.map(rankOf)),
    count: (squares: number[]) => squares.length,
  };
  for (const colour of COLOURS)
    for (const set of SQUARE_SETS)
      for (const view of ['squares', 'files', 'ranks', 'count'] as const)
        Object.defineProperty(inputs, sharedName({ colour, set, view }), {
          get: () => views[view](membersOf(board, colour, set)),
        });
  return inputs;
}

/** These men of White's have so many outposts. The second case is the same for Black. */
function bothColours(men: Men, outposts: number): Case[] {
  const mirrored: Men = men.map(([square, piece]) => [
    flipRank(square),
    pieceCode(opponentOf(colourOf(piece)), PIECE_KINDS[(piece & 7) - 1]),
  ]);
  return [men, mirrored].map((each, side) => {
    const [placed, count] = [new Map(each), side === 0 ? outposts : 0 - outposts];
    const expected = { middlegame: count * OUTPOST.middlegame, endgame: count * OUTPOST.endgame };
    return {
      cycles: [{ inputs: inputsOf(SQUARES.map((square) => placed.get(square) ?? EMPTY)), expected }],
      picture: { men: each },
      given: each.map(([square, piece]) => `a ${pieceName(piece)} on ${SQUARE_NAMES[square]}`).join(', '),
    };
  });
}

function* termCases(): Generator<Case> {
  const [knight, pawn] = [pieceCode('white', 'knight'), pieceCode('white', 'pawn')];
  const isForward = (square: number): boolean => /[b-g][56]/.test(SQUARE_NAMES[square]);
  const near = (square: number, offsets: readonly Offset[], piece: PieceCode): Men =>
    offsets
      .flatMap((offset) => squareAt(square, offset) ?? [])
      .flatMap((at) => (rankOf(at) % 7 === 0 ? [] : [[at, piece] as const]));
  const forward = SQUARES.filter(isForward);
  for (const square of SQUARES) yield* bothColours([[square, knight]], 0);
  for (const square of SQUARES)
    for (const defender of near(square, BEHIND, pawn))
      yield* bothColours([[square, knight], defender], Number(isForward(square)));
  for (const square of forward) {
    const others = [
      ...near(square, ELSEWHERE, pawn),
      ...near(square, BEHIND, pieceCode('black', 'pawn')),
      ...near(square, BEHIND, pieceCode('white', 'bishop')),
    ];
    for (const other of others) yield* bothColours([[square, knight], other], 0);
    for (const piece of [pieceCode('white', 'bishop'), pieceCode('black', 'knight')])
      yield* bothColours(
        [
          [square, piece],
          [square - 9, pawn],
        ],
        0,
      );
  }
  for (const square of forward) yield* bothColours([[square, knight], ...near(square, BEHIND, pawn)], 1);
  for (const square of forward.filter((each) => isForward(each + 2)))
    yield* bothColours(
      [
        [square, knight],
        [square + 2, knight],
        [square - 7, pawn],
      ],
      2,
    );
}

const isTerm = (answer: unknown): answer is EvaluationTerm =>
  typeof answer === 'object' && answer !== null && 'circuit' in answer && 'weights' in answer;

export const TERM_EXERCISE: Exercise = {
  id: 'term',
  title: 'An evaluation term',
  hint: 'Loop over FORWARD and call score.add for each square. Join the wires with .and() and .or(), since && and || would test the objects.',
  moduleOf(term) {
    if (!isTerm(term)) throw new Error('The default export must be made by defineTerm().');
    const weighted = { name: term.name, term, weights: term.weights };
    return termModule(weighted, outlineOf(weighted), false);
  },
  cases: termCases,
};
