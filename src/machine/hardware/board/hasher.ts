/** The key of docs/design/search.md, kept up to date as pieces move. */
import { Bits, Bool, choose, defineModule, mux, pack, UInt } from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import { KEY_BITS, pieceKey, upperPieceKey } from '../../chess/pieceKeys.ts';
import { COLOURS, KIND_MASK, pieceCode } from '../../chess/pieces.ts';
import { SERVICE_PORTS } from '../../options/circuit.ts';
import { Side } from '../../signals/chess.ts';
import { CASTLING_ROW, Delta, PIECES_ASIDE, rowOfOther, type Placement } from '../../signals/delta.ts';
import { Castles, Load, plyStack, Step } from '../../signals/moves.ts';
import { History, takenBack } from './history.ts';

function numberFor(code: number, square: number): bigint {
  if ((code & KIND_MASK) !== CASTLING_ROW)
    return (BigInt(upperPieceKey(code, square)) << BigInt(KEY_BITS)) | BigInt(pieceKey(code, square) >>> 0);
  const rook = pieceCode(COLOURS[code >> 3], 'rook');
  const landing = PIECES_ASIDE.find(({ from }) => from === square)?.to;
  return landing === undefined ? 0n : numberFor(rook, square) ^ numberFor(rook, landing);
}

const KEYS = Array.from({ length: 16 * 64 }, (_, index) => numberFor(index >> 6, index & 63));

const Place = UInt(10);
const placeOf = ({ piece, square }: Pick<Placement, 'piece' | 'square'>): UInt =>
  Place.from(pack([square, piece]));

const inputs = { load: Load, delta: Delta, movesPieces: Bool, turn: Side, castling: Castles };
type Hasher = ModuleDefinition<
  typeof inputs & { step: Shape<Step>; history?: typeof History },
  { key: Shape<Bits>; past?: typeof SERVICE_PORTS.history }
>;

export function hasher(stackPlies: number, readsHistory: boolean, Whole: Shape<Bits>): Hasher {
  const contents = KEYS.map((number) => BigInt.asUintN(Whole.width, number));
  const stateKey = (turn: Side, castling: Castles): Bits =>
    Whole.from(pack([turn, castling]).extend(Whole.width));
  return defineModule('hasher', {
    doc: `The position's key. A move flips three numbers from a ROM: for the piece that leaves, the one that arrives
      and the one that is taken. They are read for every move on offer, before it is known whether it will be made.`,
    inputs: { ...inputs, step: Step(stackPlies), ...(readsHistory && { history: History }) },
    outputs: { key: Whole, ...(readsHistory && { past: SERVICE_PORTS.history }) },
    body(m, io) {
      const { load, step, delta, history } = io;
      const { removed, added } = delta;
      const back = history && takenBack(m, load, history);
      const recalled = (end: 'from' | 'to'): [Bool, UInt][] =>
        back ? [[back.valid, placeOf({ piece: back.piece, square: back[end] })]] : [];

      // Place 0 holds no number, so a port with nothing to do flips nothing.
      const numbers = m.memory('numbers', Whole, KEYS.length, { contents, blockRam: true });
      const read = (name: string, ofOffer: UInt, ofLoad: UInt, ...cases: [Bool, UInt][]): Bits =>
        numbers.read(name, m.wire(`${name}Place`, choose(Place, [[load.place, ofLoad], ...cases], ofOffer)));
      const left = read('left', placeOf(removed.mover), Place.zero, ...recalled('from'));
      const arrived = read('arrived', placeOf(added.mover), Place.zero, ...recalled('to'));
      const ofOther = pack([removed.other.square, rowOfOther(delta), removed.other.piece.side]);
      const other = read('other', Place.from(ofOther), placeOf(load));

      const { pieces } = m.regs({ pieces: Whole }, { reset: false });
      const changed = m.delay('changed', io.movesPieces.or(load.place));
      const { flipped } = m.name({ flipped: pieces.xor(mux(changed, left.xor(arrived).xor(other), 0)) });
      const before = plyStack(m, 'keys', pieces, step);
      io.key.set(flipped.xor(stateKey(io.turn, io.castling)));
      pieces.set(mux(load.clear, 0, mux(step.unmake, before, flipped)));
      if (!back) return;
      const goesBack = m.delay('goesBack', back.valid);

      // The history leaves the root's key alone, and gathers its own difference from it.
      const { difference } = m.regs({ difference: Whole }, { reset: false });
      m.when(load.clear, () => difference.set(0)).elseWhen(goesBack, () =>
        difference.set(difference.xor(left).xor(arrived).xor(1)),
      );
      const key = pieces.xor(difference).xor(stateKey(load.turn, load.rights.castling)).truncate(KEY_BITS);
      io.past?.set({ length: history.length, earlier: { valid: m.delay('wentBack', goesBack), key } });
    },
  });
}
