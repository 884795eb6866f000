/** The key of docs/search.md, kept up to date as pieces move. */
import { Bits, Bool, choose, defineModule, mux, pack, Struct, UInt } from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape, ValueOf } from '../../../compiler/hdl/index.ts';
import { BLACK_PIECE, COLOURS, KIND_MASK, opponentOf, pieceCode } from '../../chess/pieces.ts';
import { KEY_BITS, pieceKey, upperPieceKey } from '../../parts/pieceKeys.ts';
import type { TableSettings } from '../../parts/searchOptions.ts';
import { Castles, isCastling, isEnPassant, Load, Move, Step } from '../../parts/shapes.ts';
import { Kind, otherSide, Piece, Side, type Square } from '../../parts/signals.ts';
import { CASTLING_SQUARES, ownRank } from '../geometry.ts';
import { onlyWith } from '../optional.ts';
import { plyStack } from '../plyStack.ts';
import { History, takenBack } from './history.ts';

export const Key = Bits(KEY_BITS);
export type Key = ValueOf<typeof Key>;

/** The table may ask for a longer key, whose low bits are the usual one. */
export function TableKey(table: TableSettings | false | undefined): Shape<Bits> {
  return Bits(table ? (table.keyBits ?? KEY_BITS) : KEY_BITS);
}

/** The key of the next position back in the game's history. */
export const Earlier = Struct({ valid: Bool, key: Key });

/** The kind that no piece has. Its rows hold what castling and en passant do away from the move's own squares. */
const SPECIAL = 7;

function numberFor(code: number, square: number): bigint {
  return (BigInt(upperPieceKey(code, square)) << BigInt(KEY_BITS)) | BigInt(pieceKey(code, square) >>> 0);
}

function sideEffect(code: number, target: number): bigint {
  const mover = COLOURS[code & BLACK_PIECE ? 1 : 0];
  const castling = Object.values(CASTLING_SQUARES).find(
    (each) => each.colour === mover && each.target === target,
  );
  const rook = pieceCode(mover, 'rook');
  if (castling !== undefined) return numberFor(rook, castling.rook) ^ numberFor(rook, castling.transit);
  return ownRank(mover, target) === 6 ? numberFor(pieceCode(opponentOf(mover), 'pawn'), target ^ 8) : 0n;
}

const KEYS = Array.from({ length: 16 * 64 }, (_, index) => {
  const [code, square] = [index >> 6, index & 63];
  return (code & KIND_MASK) === SPECIAL ? sideEffect(code, square) : numberFor(code, square);
});

const Place = UInt(10);
const placeOf = (piece: Piece, square: Square): UInt => Place.from(pack([square, piece]));

const inputs = { load: Load, offer: Move, movesPiece: Bool, turn: Side, castling: Castles };
type Hasher = ModuleDefinition<
  typeof inputs & { step: Shape<Step>; history: typeof History },
  { key: Shape<Bits>; earlier: typeof Earlier }
>;

export function hasher(stackPlies: number, readsHistory: boolean, Whole: Shape<Bits>): Hasher {
  const contents = KEYS.map((number) => BigInt.asUintN(Whole.width, number));
  const stateKey = (turn: Side, castling: Castles): Bits =>
    Whole.from(pack([turn, castling]).extend(Whole.width));
  return defineModule('hasher', {
    doc: `The position's key. A move flips three numbers from a ROM: for the piece that leaves, the one that arrives
      and the one that is taken. They are read for every move on offer, before it is known whether it will be made.`,
    inputs: { ...inputs, step: Step(stackPlies), ...onlyWith(readsHistory, { history: History }) },
    outputs: { key: Whole, ...onlyWith(readsHistory, { earlier: Earlier }) },
    body(m, io) {
      const { load, step, offer: move, turn: mover } = io;
      const movers = (kind: Kind): Piece => Piece.of({ kind, side: mover });
      const taken = mux(isEnPassant(move).or(isCastling(move)), movers(Kind.from(UInt(3).of(SPECIAL))), {
        kind: move.captured,
        side: otherSide(mover),
      });
      const arriving = movers(mux(move.promotion.is('none'), move.piece, move.promotion));
      const back = readsHistory ? takenBack(m, load, io.history) : null;
      const recalled = (end: 'from' | 'to'): [Bool, UInt][] =>
        back === null ? [] : [[back.valid, placeOf(back.piece, back[end])]];

      // Place 0 holds no number, so a port with nothing to do flips nothing.
      const numbers = m.memory('numbers', Whole, KEYS.length, { contents, blockRam: true });
      const read = (name: string, ofOffer: UInt, ofLoad: UInt, ...cases: [Bool, UInt][]): Bits =>
        numbers.read(name, choose(Place, [[load.place, ofLoad], ...cases], ofOffer));
      const left = read('left', placeOf(movers(move.piece), move.from), Place.zero, ...recalled('from'));
      const arrived = read('arrived', placeOf(arriving, move.to), Place.zero, ...recalled('to'));
      const other = read('other', placeOf(taken, move.to), placeOf(load.piece, load.square));

      const { pieces } = m.regs({ pieces: Whole }, { reset: false });
      const changed = m.delay('changed', io.movesPiece.or(load.place));
      const { flipped } = m.name({ flipped: pieces.xor(mux(changed, left.xor(arrived).xor(other), 0)) });
      const before = plyStack(m, 'keys', pieces, step);
      io.key.set(flipped.xor(stateKey(io.turn, io.castling)));
      pieces.set(mux(load.clear, 0, mux(step.unmake, before, flipped)));
      if (back === null) return;
      const goesBack = m.delay('goesBack', back.valid);

      // The history leaves the root's key alone, and gathers its own difference from it.
      const { difference } = m.regs({ difference: Whole }, { reset: false });
      m.when(load.clear, () => difference.set(0)).elseWhen(goesBack, () =>
        difference.set(difference.xor(left).xor(arrived).xor(1)),
      );
      io.earlier.set({
        valid: m.delay('wentBack', goesBack),
        key: pieces.xor(difference).xor(stateKey(load.turn, load.rights.castling)).truncate(KEY_BITS),
      });
    },
  });
}
