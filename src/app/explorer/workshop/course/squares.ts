/** The two whole squares, on every input that an array can give them with up to two senders. */
import {
  type Colour,
  EMPTY,
  opponentOf,
  pieceCode,
  type PieceCode,
} from '../../../../machine/chess/pieces.ts';
import { DIRECTIONS, type Direction, STEPS } from '../../../../machine/chess/squares.ts';
import { aggressorSquare } from '../../../../machine/hardware/generator/split/aggressorSquare.ts';
import { victimSquare } from '../../../../machine/hardware/generator/split/victimSquare.ts';
import type { Case, Exercise, PortValues } from '../exercise.ts';
import {
  type Arrival,
  caseOf,
  casesAround,
  knightArrivals,
  type Occupant,
  occupants,
  rayArrival,
  sliderAlong,
} from './surroundings.ts';

type Way = 'north' | 'south';
const forwards = (colour: Colour): Way => (colour === 'white' ? 'north' : 'south');
/** In the order of the bits of `incoming.pawns`. */
const CAPTURES: readonly Direction[] = ['ne', 'nw', 'se', 'sw'];

/** A pawn's signals that travel this way. With `withRay`, each comes with a ray from the same square. */
function pawnArrivals(way: Way, [taker, pusher]: readonly PieceCode[], withRay: boolean): Arrival[] {
  const ahead = way === 'north' ? 'n' : 's';
  const arrival = (
    kind: 'pawn' | 'push',
    along: Direction,
    sender: PieceCode,
    inputs: PortValues,
  ): Arrival => ({
    kind,
    sender,
    step: STEPS[along],
    inputs: { ...inputs, [`incoming_ray_${along}`]: withRay },
  });
  return [
    ...CAPTURES.flatMap((along, bit) =>
      along[0] === ahead ? arrival('pawn', along, taker, { incoming_pawns: 1 << bit }) : [],
    ),
    arrival('push', ahead, pusher, { [`incoming_push_${way}`]: 1 }),
  ];
}

interface Sent {
  readonly ray: (way: Direction) => boolean;
  readonly knight: boolean;
  readonly way: Way;
  readonly pawn: boolean;
  readonly push: boolean;
}

/** What a square sends of its own, and what it passes on. */
function outgoing({ empty, thirdRank }: Occupant, inputs: PortValues, own: Sent): PortValues {
  const sent: Record<string, boolean> = { outgoing_knight: own.knight };
  for (const way of DIRECTIONS)
    sent[`outgoing_ray_${way}`] = own.ray(way) || (empty && Boolean(inputs[`incoming_ray_${way}`]));
  for (const way of ['north', 'south']) {
    sent[`outgoing_pawn_${way}`] = way === own.way && own.pawn;
    sent[`outgoing_push_${way}`] =
      (way === own.way && own.push) || (empty && thirdRank && Boolean(inputs[`incoming_push_${way}`]));
  }
  return sent;
}

const isPushed = (inputs: PortValues): boolean =>
  Boolean(inputs.incoming_push_north || inputs.incoming_push_south);

function asVictim(occupant: Occupant, inputs: PortValues): PortValues {
  const { turn, empty, ours, isOur, enPassant } = occupant;
  const pieceHits =
    Boolean(inputs.incoming_knights) || DIRECTIONS.some((way) => inputs[`incoming_ray_${way}`]);
  const pawnHits = Boolean(inputs.incoming_pawns);
  const [pawn, ray] = [isOur('pawn'), (way: Direction): boolean => isOur(sliderAlong(way), 'queen')];
  return Object.assign(
    outgoing(occupant, inputs, { ray, knight: isOur('knight'), way: forwards(turn), pawn, push: pawn }),
    {
      attacked: pieceHits || pawnHits,
      byPiece: pieceHits && !ours,
      byPawn: empty ? isPushed(inputs) || (pawnHits && enPassant) : pawnHits && !ours,
    },
  );
}

function asAggressor(occupant: Occupant, inputs: PortValues): PortValues {
  const { turn, empty, isOur, enPassant } = occupant;
  const sends = Boolean(inputs.isTarget);
  const pawns = {
    way: forwards(opponentOf(turn)),
    pawn: sends && (!empty || enPassant),
    push: sends && empty,
  };
  return {
    ...outgoing(occupant, inputs, { ray: () => sends, knight: sends, ...pawns }),
    canMove:
      DIRECTIONS.some((way) => inputs[`incoming_ray_${way}`] && isOur(sliderAlong(way), 'queen')) ||
      (isOur('knight') && Boolean(inputs.incoming_knights)) ||
      (isOur('pawn') && (Boolean(inputs.incoming_pawns) || isPushed(inputs))),
  };
}

const pieceArrivals = (turn: Colour): Arrival[] => [
  ...DIRECTIONS.map((way) => rayArrival(way, turn)),
  ...knightArrivals(turn),
];

/** There is one target, so at most one square sends. */
function* aggressorCases(): Generator<Case> {
  for (const occupant of occupants(true)) {
    const plain = caseOf(occupant, [], asAggressor);
    const inputs = { ...plain.cycles[0].inputs, isTarget: true };
    yield plain;
    yield {
      cycles: [{ inputs, expected: asAggressor(occupant, inputs) }],
      picture: { ...plain.picture, target: plain.picture.framed },
    };
  }
  for (const occupant of occupants(true)) {
    const other = opponentOf(occupant.turn);
    const prey = pieceCode(other, 'pawn');
    const fromAfar = pieceArrivals(other).map((arrival) => ({ ...arrival, sender: prey }));
    for (const arrival of [...fromAfar, ...pawnArrivals(forwards(other), [prey, EMPTY], true)]) {
      const { cycles, picture } = caseOf(occupant, [arrival], asAggressor);
      yield { cycles, picture: { ...picture, target: picture.wires?.[0].from } };
    }
  }
}

export const SQUARE_EXERCISES: readonly Exercise[] = [
  {
    id: 'victim',
    title: 'The victim square',
    hint: "A JavaScript loop makes a copy of the circuit for each way. The straight ways have one letter, as in 'n', and the diagonals two.",
    stock: victimSquare,
    cases() {
      const pawnsOf = (turn: Colour): Arrival[] =>
        pawnArrivals(forwards(turn), [pieceCode(turn, 'pawn'), pieceCode(turn, 'pawn')], false);
      return casesAround(occupants(true), (turn) => [...pieceArrivals(turn), ...pawnsOf(turn)], asVictim);
    },
  },
  {
    id: 'aggressor',
    title: 'The aggressor square',
    hint: 'It is the victim square turned round: the kind of piece is tested where a signal arrives, and not where it starts.',
    stock: aggressorSquare,
    cases: aggressorCases,
  },
];
