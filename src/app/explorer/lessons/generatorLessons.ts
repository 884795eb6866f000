import { colourOf, EMPTY } from '../../../machine/chess/pieces.ts';
import { SQUARE_NAMES, squareNumber, SQUARES, type SquareName } from '../../../machine/chess/squares.ts';
import type { Run } from '../run/run.ts';
import type { Wire } from '../signals/generatorMap.ts';
import { readWires } from '../signals/mesh.ts';
import { has } from '../signals/signals.ts';
import { picks, squaresNamedIn, type Lesson, type Working } from './lesson.ts';

const firstVictim = (run: Run): Working => picks(run, 'victim')[0];
const named = (squares: readonly number[]): SquareName[] =>
  [...new Set(squares)].map((square) => SQUARE_NAMES[square]);

function firstWires(run: Run): Wire[] {
  const { moment, array } = firstVictim(run);
  return readWires(run.signalsAt(moment.cycle), array);
}

const FOUR_VICTIMS = '6k1/2r5/5b2/3N4/1p6/4n3/8/1R5K w - - 0 1';

export const GENERATOR_LESSONS: readonly Lesson[] = [
  {
    id: 'square',
    title: 'One square',
    text:
      'The generator is 64 copies of one small module, wired like the board. A square knows only its own piece ' +
      "and what its neighbours send. The mover's pieces send their moves out, and every other square listens.",
    fen: '4k3/8/8/3p4/8/2N5/6B1/3RK3 w - - 0 1',
    depth: null,
    view: 'square',
    square: 'd5',
    opening: firstVictim,
    question: 'How many signals arrive at d5?',
    asksFor: 'number',
    answer: (run) => firstWires(run).filter(({ to }) => to === squareNumber('d5')).length,
    hint: 'Count the 1s on its incoming ports, or the wires that end there.',
    moral: 'The square only ORs them: it learns that it is attacked, not by whom.',
  },
  {
    id: 'rays',
    title: 'Rays',
    text:
      'A bishop, rook or queen starts a ray in each of its directions. An empty square passes a ray on and a piece ' +
      'of either colour stops it. There is no loop and no clock in this: a ray crosses the board within one cycle.',
    fen: '6k1/1p6/p5n1/8/4Q2p/8/2P5/K7 w - - 0 1',
    depth: null,
    view: 'arrays',
    opening: firstVictim,
    question: 'Which pieces stop a ray? Click their squares.',
    asksFor: 'squares',
    answer(run) {
      const ends = firstWires(run).filter(
        ({ kind, to }) => kind === 'ray' && run.request.position.board[to] !== EMPTY,
      );
      return named(ends.map(({ to }) => to));
    },
    hint: "Follow all eight of the queen's rays. A friendly piece stops one too.",
    moral: "A ray reaches the piece that stops it, but only an enemy's square lights up.",
  },
  {
    id: 'victim',
    title: 'Find victim',
    text:
      'Every square that hears a signal lights up, and asks to be the victim with a priority set by what stands on ' +
      'it. The arbiter picks the winner in the same cycle, so the best capture comes first, unsorted.',
    fen: FOUR_VICTIMS,
    depth: null,
    view: 'comparators',
    opening: firstVictim,
    question: 'The winner is framed. Which square will be the second victim?',
    asksFor: 'squares',
    answer: (run) => named([picks(run, 'victim')[1].winner]),
    hint: 'Find the highest priority among the losers, or step on and watch.',
    moral: 'Taking the most valuable victim first is what makes cut-offs come early.',
  },
  {
    id: 'aggressor',
    title: 'Find aggressor',
    text:
      'The victim does not know who attacked it, so it asks: it becomes a super-piece, and sends out the moves of ' +
      'every piece at once. A piece that is hit by its own kind of move can go there, and asks the arbiter.',
    notes: {
      split: 'A second array does this while the first looks for the next victim.',
      shared: 'The same array does this, in the cycle after it found the victim.',
    },
    fen: '6k1/8/8/R2r4/4P3/2N5/B7/K2B3R w - - 0 1',
    depth: null,
    view: 'arrays',
    opening: (run) => {
      const all = picks(run, 'aggressor');
      return all.find(({ array }) => array.superPiece === squareNumber('d5')) ?? all[0];
    },
    question: 'Several pieces can take on d5. Which is tried last?',
    asksFor: 'squares',
    answer(run) {
      const takers = picks(run, 'aggressor').filter(({ array }) => array.superPiece === squareNumber('d5'));
      return named(takers.slice(-1).map(({ winner }) => winner));
    },
    hint: 'The lights show priorities. The bishop on d1 is hit, but by the wrong kind of ray.',
    moral: 'The cheapest attacker goes first, since it risks the least.',
  },
  {
    id: 'mask',
    title: 'The mask',
    text:
      'The arrays have no memory, and would find the same move for ever. A 64-bit mask closes each victim that has ' +
      'had its turn, and each aggressor that has gone to the current one. One mask a ply stands in for a move list.',
    notes: { shared: 'It also closes the squares that are sending.' },
    fen: FOUR_VICTIMS,
    depth: null,
    view: 'arrays',
    opening: (run) => picks(run, 'victim')[1],
    question: "Which squares, apart from White's own, are closed when the fourth victim is picked?",
    asksFor: 'squares',
    answer(run) {
      const { position, generator } = picks(run, 'victim')[3].moment;
      const isOurs = (square: number): boolean =>
        position.board[square] !== EMPTY && colourOf(position.board[square]) === position.turn;
      return named(SQUARES.filter((square) => !has(generator.open, square) && !isOurs(square)));
    },
    hint: 'The second victim is being picked now. Step on; closed squares are hatched.',
    moral: 'Making a move pushes the mask, and unmaking pops it, so the node goes on where it left off.',
  },
  {
    id: 'legality',
    title: 'Special moves and legality',
    text:
      'Castling and en passant light their targets through extra ports, and a counter steps through promotions. ' +
      'The arrays know nothing of pins: the circuit makes the move, and takes it back if the king can then be taken.',
    fen: 'k3r3/6P1/8/3pP3/8/8/8/4K2R w K d6 0 1',
    depth: null,
    view: 'tree',
    opening: firstVictim,
    question: 'One move here is made and found illegal. Click its two squares.',
    asksFor: 'squares',
    answer(run) {
      const illegal = run.record.made.filter(({ isIllegal }) => isIllegal);
      return squaresNamedIn(illegal.map(({ move }) => move).join()) as SquareName[];
    },
    hint: 'Step by move and watch the list, or look for a pinned pawn.',
    moral: 'A few wasted cycles are far cheaper than logic for pins.',
  },
];
