/** The first exercises: one kind of signal at a time. */
import { pieceCode } from '../../../../machine/chess/pieces.ts';
import type { Exercise } from '../exercise.ts';
import { type Arrival, casesAround, knightArrivals, occupants, rayArrival } from './surroundings.ts';

export const SIGNAL_EXERCISES: readonly Exercise[] = [
  {
    id: 'decoder',
    title: 'A piece decoder',
    hint: 'io.piece.side.is(io.turn) is true of an empty square too when White is to move. a.unless(b) means a and not b.',
    cases: () =>
      casesAround(
        occupants(),
        () => [],
        ({ empty, ours }) => ({ empty, ours, theirs: !empty && !ours }),
      ),
  },
  {
    id: 'ray',
    title: 'One ray',
    hint: "The signal leaves if it starts here, or if it arrives and the square is empty. kind.is('rook', 'queen') tests for either.",
    cases: () =>
      casesAround(
        occupants(),
        (turn) => [rayArrival('n', turn, 'arriving')],
        ({ empty, isOur }, { arriving }) => ({
          leaving: isOur('rook', 'queen') || (empty && Boolean(arriving)),
        }),
      ),
  },
  {
    id: 'knight',
    title: "A knight's signal",
    hint: 'io.knights.any() joins the eight wires. Take "ours" from your decoder.',
    cases: () =>
      casesAround(
        occupants(),
        (turn) => knightArrivals(turn, 'knights'),
        ({ ours, isOur }, { knights }) => ({ sends: isOur('knight'), reached: Boolean(knights) && !ours }),
      ),
  },
  {
    id: 'pawns',
    title: 'Pawns',
    hint: 'Name "pushed at and empty" first: both outputs need it. The en-passant square is empty.',
    cases: () =>
      casesAround(
        occupants(true),
        (turn): Arrival[] => {
          const [sender, ahead] = [pieceCode(turn, 'pawn'), turn === 'white' ? 1 : -1];
          return [
            { kind: 'push', step: [0, ahead], sender, inputs: { pushed: 1 } },
            { kind: 'pawn', step: [1, ahead], sender, inputs: { hits: 1 } },
          ];
        },
        ({ empty, ours, isOur, thirdRank, enPassant }, { pushed, hits }) => ({
          push: isOur('pawn') || (empty && thirdRank && Boolean(pushed)),
          reached: Boolean(empty ? pushed || (hits && enPassant) : hits && !ours),
        }),
      ),
  },
];
