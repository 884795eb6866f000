/** The chess that a run should put to a generator, judged from the rules alone. */
import {
  COLOURS,
  EMPTY,
  KIND_MASK,
  KING,
  opponentOf,
  PAWN,
  PIECE_KINDS,
} from '../../../machine/chess/pieces.ts';
import {
  attackers,
  CASTLING_SQUARES,
  checkers,
  isCastling,
  isEnPassant,
  type Move,
} from '../../../machine/chess/rules.ts';
import { fileOf } from '../../../machine/chess/squares.ts';
import type { Covered } from '../coverage/report.ts';
import type { Ruling } from './judge.ts';

type Event = (ruling: Ruling) => boolean;
type MoveTest = (move: Move, ruling: Ruling) => boolean;

const some =
  (among: 'legal' | 'refused', test: MoveTest): Event =>
  (ruling) =>
    [...ruling[among].values()].some((move) => test(move, ruling));
const kindOn = (square: number, { position }: Ruling): number => position.board[square] & KIND_MASK;
const checks = ({ position }: Ruling): number => checkers(position.board, position.turn).length;
const takesEnPassant: MoveTest = (move, { position }) => isEnPassant(position, move);
const promotesByCapture: MoveTest = ({ from, to, promotion }) =>
  promotion !== EMPTY && fileOf(from) !== fileOf(to);

function castlingEvents(wing: 'short' | 'long'): Record<string, Event> {
  const castles: MoveTest = (move, { position }) =>
    isCastling(position, move) && move.to > move.from === (wing === 'short');
  const onlyAttacked = (step: number): Event =>
    some('refused', (move, ruling) => {
      const { board, turn } = ruling.position;
      const isAttacked = (each: number): boolean =>
        attackers(board, move.from + (each * (move.to - move.from)) / 2, opponentOf(turn)).length > 0;
      return castles(move, ruling) && [0, 1, 2].every((each) => isAttacked(each) === (each === step));
    });
  const onlyBlocked =
    (distance: number): Event =>
    ({ position: { board, turn, castling } }) =>
      CASTLING_SQUARES.some(({ colour, king, rook }, index) => {
        if (colour !== turn || rook > king !== (wing === 'short') || !(castling & (1 << index))) return false;
        const between = Array.from(
          { length: Math.abs(rook - king) - 1 },
          (_, step) => king + (step + 1) * Math.sign(rook - king),
        );
        return between.every((square, step) => (board[square] !== EMPTY) === (step + 1 === distance));
      });
  const files = wing === 'short' ? 'fg' : 'dcb';
  return {
    [`castles ${wing}`]: some('legal', castles),
    ...Object.fromEntries(
      ['out of', 'through', 'into'].map((how, step) => [
        `may not castle ${wing} ${how} check`,
        onlyAttacked(step),
      ]),
    ),
    ...Object.fromEntries(
      [...files].map((file, step) => [
        `may not castle ${wing} past a piece on the ${file}-file`,
        onlyBlocked(step + 1),
      ]),
    ),
  };
}

const OF_EACH_SIDE: Readonly<Record<string, Event>> = {
  ...castlingEvents('short'),
  ...castlingEvents('long'),
  'makes a double step': some(
    'legal',
    ({ from, to }, ruling) => kindOn(from, ruling) === PAWN && Math.abs(to - from) === 16,
  ),
  'takes en passant': some('legal', takesEnPassant),
  'takes en passant out of check': some(
    'legal',
    (move, ruling) => takesEnPassant(move, ruling) && checks(ruling) > 0,
  ),
  'may not take en passant': some(
    'refused',
    (move, ruling) => takesEnPassant(move, ruling) && checks(ruling) === 0,
  ),
  promotes: some('legal', ({ promotion }) => promotion === PIECE_KINDS.indexOf('knight') + 1),
  'promotes by a capture on either side': some(
    'legal',
    (move, ruling) =>
      some(
        'legal',
        (other) => other.from === move.from && other.to > move.to && promotesByCapture(other, ruling),
      )(ruling) && promotesByCapture(move, ruling),
  ),
  'has a pinned piece': some(
    'refused',
    ({ from }, ruling) => kindOn(from, ruling) !== KING && checks(ruling) === 0,
  ),
  'is in check': (ruling) => checks(ruling) === 1,
  'is in double check': (ruling) => checks(ruling) > 1,
  'is mated': (ruling) => ruling.legal.size === 0 && checks(ruling) > 0,
  'is stalemated': (ruling) => ruling.legal.size === 0 && checks(ruling) === 0,
};

export class EventCoverage {
  private readonly unreached = COLOURS.map((colour) => ({
    colour,
    events: new Map(Object.entries(OF_EACH_SIDE)),
  }));

  add(ruling: Ruling): void {
    for (const { colour, events } of this.unreached) {
      if (ruling.isIllegal || colour !== ruling.position.turn) continue;
      for (const [name, happens] of events) if (happens(ruling)) events.delete(name);
    }
  }

  report(): Covered {
    const total = COLOURS.length * Object.keys(OF_EACH_SIDE).length;
    const unreached = this.unreached.flatMap(({ colour, events }) =>
      [...events.keys()].map((name) => ({ name: `${colour} ${name}`, source: null })),
    );
    return { reached: total - unreached.length, total, unreached };
  }
}
