/**
 * A term that only scores pieces on squares, kept up to date as they move. Three table lookups in block RAM
 * replace 64 in logic and their adder tree, at the price of one cycle.
 */
import {
  bitsFor,
  Bool,
  choose,
  defineModule,
  mux,
  pack,
  recordOf,
  SInt,
  Struct,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import { stack } from '../../../compiler/hdl/parts/stack.ts';
import { PIECE_KINDS, type PieceKind } from '../../chess/pieces.ts';
import { flipRank, SQUARES } from '../../chess/squares.ts';
import type { Design } from '../../design/design.ts';
import { Kind, Side, type Square } from '../../parts/signals.ts';
import type { WeightedTerm } from '../../parts/term.ts';
import { Features, HALVES, type Half } from '../../parts/termFeatures.ts';
import { outlineOf } from '../../parts/termOutline.ts';
import { SHARED_SHAPES } from '../../parts/termWires.ts';
import { CASTLING_SQUARES, ownRank } from '../geometry.ts';
import { followingStep, isCastling, isEnPassant, Load, Move, Step } from '../../parts/shapes.ts';

/** How the position changes in this cycle. */
export type Changes = Struct<{ load: typeof Load; step: Shape<Step>; move: typeof Move; turn: typeof Side }>;
export function Changes(stackPlies: number): Shape<Changes> {
  return Struct({ load: Load, step: Step(stackPlies), move: Move, turn: Side });
}

type Worth = Record<Half, number>;

/** The code that no piece has. Its row holds what castling and en passant do away from the move's own squares. */
const SPECIAL = 7;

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
  const ours = (kind: PieceKind, square: number, half: Half): number => white.pieceValue(square, kind, half);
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
    const { counts, entries } = featuresOf(term);
    return counts.length + entries.length === 0;
  };
  return parameters.evaluator.incremental ? terms.filter(onlyScoresPieces) : [];
}

export function runningTerm(
  term: WeightedTerm,
  stackPlies: number,
): ModuleDefinition<{ changes: Shape<Changes> }, Record<Half, Shape<SInt>>> {
  const { width } = outlineOf(term);
  const { own, taken } = tablesOf(term);
  const Total = Struct(recordOf(HALVES, () => SInt(width)));
  return defineModule(`term_${term.name}`, {
    doc: `${term.term.doc} The sum is updated in the cycle after each move.`,
    inputs: { changes: Changes(stackPlies) },
    outputs: recordOf(HALVES, () => SInt(width)),
    portDocs: { middlegame: "White's score less Black's." },
    body(m, io) {
      const { load, step, move, turn } = io.changes;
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
        const address = pack([square.xor(mux(isBlack, UInt(6).of(flipRank(0)), 0)), row]).asUInt();
        return m
          .memory(`${name}Table`, Entry, contents.length, { contents, blockRam: true })
          .read(name, address);
      };
      const rowOf = (kind: Kind): UInt => UInt(Kind.width).from(kind);
      const takenRow = mux(isEnPassant(move).or(isCastling(move)), SPECIAL, rowOf(move.captured));
      const gained = read('gained', own, rowOf(arrives), mux(load.place, load.square, move.to));
      const lost = read('lost', own, mux(load.place, 0, rowOf(move.piece)), move.from);
      const won = read('won', taken, mux(load.place, 0, takenRow), move.to);

      const { total, pending, byBlack } = m.regs(
        { total: Total, pending: Bool, byBlack: Bool },
        { reset: false },
      );
      const before = stack(m, 'totals', total, followingStep(step));
      const updated = recordOf(HALVES, (half) => {
        const change = m.wire(
          `change_${half}`,
          gained[half].addWide(won[half]).addWide(lost[half].not()).add(1).resize(width),
        );
        return total[half].add(mux(byBlack, change.neg(), change));
      });
      pending.set(step.make.or(load.place));
      byBlack.set(isBlack);
      m.when(load.clear, () => total.set(Total.zero))
        .elseWhen(step.unmake, () => total.set(before))
        .elseWhen(pending, () => total.set(updated));
      for (const half of HALVES) io[half].set(total[half]);
    },
  });
}
