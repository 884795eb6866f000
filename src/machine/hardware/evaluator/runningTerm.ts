/**
 * A term that only scores each man by its kind and square, kept up to date as they move. Three table lookups
 * replace 64 and their adder tree, and the sum comes as soon as that of a term with a register.
 */
import {
  bitsFor,
  Bool,
  choose,
  defineModule,
  lookup,
  mux,
  pack,
  recordOf,
  SInt,
  Struct,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import { plyStack } from '../plyStack.ts';
import { PIECE_KINDS, type PieceKind } from '../../chess/pieces.ts';
import { flipRank, squareNumber, SQUARES } from '../../chess/squares.ts';
import type { Design } from '../../design/design.ts';
import { Kind, Side, type Square } from '../../parts/signals.ts';
import type { WeightedTerm } from '../../parts/term.ts';
import { Features, HALVES, type Half } from '../../parts/termFeatures.ts';
import { outlineOf } from '../../parts/termOutline.ts';
import { SHARED_SHAPES } from '../../parts/termWires.ts';
import { CASTLING_SQUARES, ownRank } from '../geometry.ts';
import { isCastling, isEnPassant, Load, Move, Step } from '../../parts/shapes.ts';

const fixedFields = { load: Load, offer: Move, movesPiece: Bool, turn: Side };

/** How the position changes in this cycle. `movesPiece` says that the offer is made. */
export type Changes = Struct<typeof fixedFields & { step: Shape<Step> }>;
export function Changes(stackPlies: number): Shape<Changes> {
  return Struct({ ...fixedFields, step: Step(stackPlies) });
}

type Worth = Record<Half, number>;

/** The code that no piece has. Its row holds what castling and en passant do away from the move's own squares. */
const SPECIAL = 7;
const EN_PASSANT_TARGET = squareNumber('a6');

function featuresOf(term: WeightedTerm): Features {
  return new Features(term, 'white', ({ view }) => SHARED_SHAPES[view].zero);
}

/** Rows by kind code and columns by square, all as White sees them when White moves. */
function tablesOf(term: WeightedTerm): Record<'own' | 'taken', Worth[]> {
  const white = featuresOf(term);
  const table = (
    entry: (kind: PieceKind, square: number, half: Half) => number,
    special: (square: number, half: Half) => number,
  ): Worth[] =>
    [() => 0, ...PIECE_KINDS.map((kind) => entry.bind(null, kind)), special].flatMap((row) =>
      SQUARES.map((square) => recordOf(HALVES, (half) => row(square, half))),
    );
  const ours = (kind: PieceKind, square: number, half: Half): number => white.manValue(square, kind, half);
  const theirs = (kind: PieceKind, square: number, half: Half): number => ours(kind, flipRank(square), half);
  const sideEffect = (square: number, half: Half): number => {
    const castling = Object.values(CASTLING_SQUARES).find(
      ({ colour, target }) => colour === 'white' && target === square,
    );
    if (castling !== undefined)
      return ours('rook', castling.transit, half) - ours('rook', castling.rook, half);
    return ownRank('white', square) === 6 ? theirs('pawn', square - 8, half) : 0;
  };
  return { own: table(ours, () => 0), taken: table(theirs, sideEffect) };
}

/** The terms that a design keeps up to date, in its order. */
export function runningTerms({ parameters, terms }: Design): WeightedTerm[] {
  const onlyScoresPieces = (term: WeightedTerm): boolean => {
    const { otherCounts, entries } = featuresOf(term);
    return otherCounts.length + entries.length === 0;
  };
  return parameters.evaluator.incremental ? terms.filter(onlyScoresPieces) : [];
}

export function runningTerm(
  term: WeightedTerm,
  stackPlies: number,
): ModuleDefinition<{ changes: Shape<Changes> }, Record<Half, Shape<SInt>>> {
  const { width, readsBoard } = outlineOf(term);
  const { own, taken } = tablesOf(term);
  const Total = Struct(recordOf(HALVES, () => SInt(width)));
  return defineModule(`term_${term.name}`, {
    doc: `${term.term.doc} The sum is updated in the cycle after each move.`,
    inputs: { changes: Changes(stackPlies) },
    outputs: recordOf(HALVES, () => SInt(width)),
    portDocs: { middlegame: "White's score less Black's." },
    body(m, io) {
      const { load, step, offer: move, movesPiece, turn } = io.changes;
      const { isBlack, arrives } = m.name({
        isBlack: mux(load.place, load.piece.side, turn).is('black'),
        arrives: choose(
          Kind,
          [
            [load.place, load.piece.kind],
            [move.promotion.is('none'), move.piece],
          ],
          move.promotion,
        ),
      });
      const read = (
        name: string,
        contents: readonly Worth[],
        row: UInt,
        square: Square,
      ): Record<Half, SInt> => {
        const reach = Math.max(...contents.flatMap((worth) => HALVES.map((half) => Math.abs(worth[half]))));
        const Entry = Struct(recordOf(HALVES, () => SInt(bitsFor(reach) + 1)));
        if (!readsBoard) {
          // Only the kind matters, and the one side effect is then the pawn that is taken en passant.
          const byKind = contents.filter((_, index) => index % SQUARES.length === EN_PASSANT_TARGET);
          return m.delay(name, lookup(row, Entry, byKind));
        }
        const address = pack([square.xor(mux(isBlack, UInt(6).of(flipRank(0)), 0)), row]).asUInt();
        return m
          .memory(`${name}Table`, Entry, contents.length, { contents, blockRam: true })
          .read(name, address);
      };
      const rowOf = (kind: Kind): UInt => UInt(Kind.width).from(kind);
      const takenRow = mux(
        isEnPassant(move).or(readsBoard && isCastling(move)),
        SPECIAL,
        rowOf(move.captured),
      );
      const gained = read('gained', own, rowOf(arrives), mux(load.place, load.square, move.to));
      const lost = read('lost', own, mux(load.place, 0, rowOf(move.piece)), move.from);
      const won = read('won', taken, mux(load.place, 0, takenRow), move.to);

      const { total, pending, byBlack } = m.regs(
        { total: Total, pending: Bool, byBlack: Bool },
        { reset: false },
      );
      const before = plyStack(m, 'totals', total, step);
      const updated = recordOf(HALVES, (half) => {
        const change = m.wire(
          `change_${half}`,
          gained[half].addWide(won[half]).addWide(lost[half].not()).add(1).resize(width),
        );
        return total[half]
          .add(mux(byBlack, change.not(), change))
          .add(SInt(width).from(pack([byBlack]).extend(width)));
      });
      pending.set(movesPiece.or(load.place));
      byBlack.set(isBlack);
      m.when(load.clear, () => total.set(Total.zero))
        .elseWhen(step.unmake, () => total.set(before))
        .elseWhen(pending, () => total.set(updated));
      for (const half of HALVES) io[half].set(total[half]);
    },
  });
}
