import { defineDesign, defineStatefulTerm, Piece, type PlacedPiece } from 'cassius';
import { Bool, choose, mux, pack, SInt, stack, Struct, UInt, Vec } from 'cassius/hdl';

const KINDS = ['pawn', 'knight', 'bishop', 'rook', 'queen', 'king'] as const;
/** The queen's side and the king's side. Each has a sum: by how much White's force there exceeds Black's. */
const WINGS = [0, 1];
const Sum = SInt(14);
const Sums = Vec(WINGS.length, Sum);
const Change = Struct({ adds: Bool, piece: Piece, square: UInt(6) });

const DEFAULTS = {
  force: { pawn: 2, knight: 6, bishop: 5, rook: 7, queen: 12, king: 0 },
  /** For each wing, the share of a piece's force that counts there, by its file. */
  reach: [
    [2, 2, 2, 2, 1, 0, 0, 0],
    [0, 0, 0, 1, 2, 2, 2, 2],
  ],
  /** A lead on one wing counts only up to this. */
  cap: 12,
  initiative: 5,
};

function rowOf({ side, kind, square }: PlacedPiece, { force, reach }: typeof DEFAULTS): number[] {
  return WINGS.map((wing) => (side === 'white' ? 1 : -1) * force[kind] * reach[wing][square % 8]);
}

export const wings = defineStatefulTerm({
  name: 'wings',
  doc: 'A lead in force on either wing, up to a cap, and a bonus for having the move.',
  weights: DEFAULTS,
  weightLimit: 15,

  circuit(m, { load, make, unmake, movesPieces, delta, ply, turn }, weights) {
    // By the code of a piece, and then its square.
    const contents = Array.from({ length: 16 * 64 }, (_, index) => {
      const kind = [null, ...KINDS, null][(index >> 6) % 8];
      if (kind === null) return [0, 0];
      return rowOf({ side: index < 8 * 64 ? 'white' : 'black', kind, square: index % 64 }, weights);
    });
    const table = m.memory('rows', Sums, contents.length, { contents, blockRam: true });
    const { queue, sums } = m.regs({ queue: Vec(4, Change), sums: Sums });

    // The table has one port, so a move's changes wait in a queue. Those that it does not have come last.
    const { removed, added } = delta;
    const changes = [removed.mover, added.mover, removed.other, added.rook];
    m.when(movesPieces, () =>
      queue.set(changes.map((change, place) => ({ ...change, adds: place % 2 === 1 }))),
    ).otherwise(() => queue.set([...queue.items.slice(1), Change.zero]));
    const next = mux(
      load.place,
      Change.of({ adds: true, piece: load.piece, square: load.square }),
      queue.at(0),
    );
    const row = table.read('row', pack([next.square, next.piece]).asUInt());
    const adds = m.delay('adds', next.adds);
    const hasRow = m.delay('hasRow', next.piece.kind.isNot('none'));

    const parent = stack(m, 'parents', sums, { push: make, pop: unmake, size: ply, popIsLate: true });
    const updated = sums.items.map((sum, wing) => mux(adds, sum.add(row.at(wing)), sum.sub(row.at(wing))));
    m.when(load.clear, () => sums.set(Sums.zero))
      .elseWhen(unmake, () => sums.set(parent))
      .elseWhen(hasRow, () => sums.set(updated));

    const { cap, initiative } = weights;
    const [queenSide, kingSide] = sums.items.map((sum) =>
      choose(
        Sum,
        [
          [sum.gt(cap), cap],
          [sum.lt(-cap), -cap],
        ],
        sum,
      ),
    );
    return {
      score: queenSide.add(kingSide).add(mux(turn.is('white'), Sum.of(initiative), -initiative)),
      ready: queue.at(0).piece.kind.is('none').unless(hasRow),
    };
  },

  twin(weights) {
    const { cap, initiative } = weights;
    const total = (pieces: readonly PlacedPiece[], wing: number): number =>
      pieces.reduce((sum, piece) => sum + rowOf(piece, weights)[wing], 0);
    let sums = [0, 0];
    let parents: number[][] = [];
    return {
      load(pieces) {
        sums = WINGS.map((wing) => total(pieces, wing));
        parents = [];
      },
      make({ removed, added }) {
        parents.push(sums);
        sums = sums.map((sum, wing) => sum - total(removed, wing) + total(added, wing));
      },
      unmake() {
        sums = parents.pop() ?? sums;
      },
      score({ turn }) {
        const [queenSide, kingSide] = sums.map((sum) => (sum > cap ? cap : Math.max(sum, -cap)));
        return queenSide + kingSide + (turn === 'white' ? initiative : -initiative);
      },
    };
  },
});

export default defineDesign({ name: 'wings', extends: 'pocket', parts: { terms: [wings] } });
