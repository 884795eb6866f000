/**
 * A term that only scores each man by its kind and square, kept up to date as they move. Three table lookups
 * replace 64 and their adder tree, and the sum comes as soon as that of a term with a register.
 */
import {
  bitsFor,
  Bool,
  lookup,
  mux,
  pack,
  recordOf,
  SInt,
  Struct,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { ModuleBuilder } from '../../../compiler/hdl/index.ts';
import { PIECE_KINDS, type PieceKind } from '../../chess/pieces.ts';
import { flipRank, squareNumber, SQUARES } from '../../chess/squares.ts';
import type { TermInputs, TermOutputs } from '../../evaluation/statefulTerm.ts';
import type { WeightedTerm } from '../../evaluation/term.ts';
import { Features, HALVES, type Half } from '../../evaluation/termFeatures.ts';
import { outlineOf } from '../../evaluation/termOutline.ts';
import { SHARED_SHAPES } from '../../evaluation/termWires.ts';
import { Kind, type Square } from '../../signals/chess.ts';
import { PIECES_ASIDE, rowOfOther } from '../../signals/delta.ts';
import { plyStack } from '../../signals/moves.ts';
import { listWeights } from './listWeights.ts';

type Worth = Record<Half, number>;

const ANY_SQUARE = squareNumber('a6');

function featuresOf(term: WeightedTerm): Features {
  return new Features(term, 'white', ({ view }) => SHARED_SHAPES[view].zero);
}

/** Rows by kind code and columns by square, all as White sees them when White moves. */
function tablesOf(term: WeightedTerm): Record<'own' | 'taken', Worth[]> {
  const white = featuresOf(term);
  const table = (
    entry: (kind: PieceKind, square: number, half: Half) => number,
    castlingRow: (square: number, half: Half) => number,
  ): Worth[] =>
    [() => 0, ...PIECE_KINDS.map((kind) => entry.bind(null, kind)), castlingRow].flatMap((row) =>
      SQUARES.map((square) => recordOf(HALVES, (half) => row(square, half))),
    );
  const ours = (kind: PieceKind, square: number, half: Half): number => white.manValue(square, kind, half);
  const theirs = (kind: PieceKind, square: number, half: Half): number => ours(kind, flipRank(square), half);
  const castling = (square: number, half: Half): number => {
    const landing = PIECES_ASIDE.find(({ side, from }) => side === 'white' && from === square)?.to;
    return landing === undefined ? 0 : ours('rook', landing, half) - ours('rook', square, half);
  };
  return { own: table(ours, () => 0), taken: table(theirs, castling) };
}

export function onlyScoresPieces(term: WeightedTerm): boolean {
  const { otherCounts, entries } = featuresOf(term);
  return otherCounts.length + entries.length === 0;
}

/** The circuit of a term with state, for one that only scores pieces. */
export function runningCircuit(term: WeightedTerm): (m: ModuleBuilder, inputs: TermInputs) => TermOutputs {
  const { width, readsBoard } = outlineOf(term);
  const { own, taken } = tablesOf(term);
  const Total = Struct(recordOf(HALVES, () => SInt(width)));
  return (m, { load, make, unmake, ply, movesPieces, delta }) => {
    const { removed, added } = delta;
    listWeights(m, term);
    const arrives = m.wire('arrives', mux(load.place, load.piece, added.mover.piece));
    const { isBlack } = m.name({ isBlack: arrives.side.is('black') });
    const read = (
      name: string,
      contents: readonly Worth[],
      row: UInt,
      square: Square,
    ): Record<Half, SInt> => {
      const reach = Math.max(...contents.flatMap((worth) => HALVES.map((half) => Math.abs(worth[half]))));
      const Entry = Struct(recordOf(HALVES, () => SInt(bitsFor(reach) + 1)));
      if (!readsBoard) {
        const byKind = contents.filter((_, index) => index % SQUARES.length === ANY_SQUARE);
        return m.delay(name, lookup(row, Entry, byKind));
      }
      const address = pack([square.xor(mux(isBlack, UInt(6).of(flipRank(0)), 0)), row]).asUInt();
      return m
        .memory(`${name}Table`, Entry, contents.length, { contents, blockRam: true })
        .read(name, address);
    };
    const rowOf = (kind: Kind): UInt => UInt(Kind.width).from(kind);
    const gained = read('gained', own, rowOf(arrives.kind), mux(load.place, load.square, added.mover.square));
    const lost = read('lost', own, mux(load.place, 0, rowOf(removed.mover.piece.kind)), removed.mover.square);
    const won = read('won', taken, mux(load.place, 0, rowOfOther(delta)), removed.other.square);

    const { total, pending, byBlack } = m.regs(
      { total: Total, pending: Bool, byBlack: Bool },
      { reset: false },
    );
    const before = plyStack(m, 'totals', total, { make, unmake, ply });
    const updated = recordOf(HALVES, (half) => {
      const change = m.wire(
        `change_${half}`,
        gained[half].addWide(won[half]).addWide(lost[half].not()).add(1).resize(width),
      );
      return total[half]
        .add(mux(byBlack, change.not(), change))
        .add(SInt(width).from(pack([byBlack]).extend(width)));
    });
    pending.set(movesPieces.or(load.place));
    byBlack.set(isBlack);
    m.when(load.clear, () => total.set(Total.zero))
      .elseWhen(unmake, () => total.set(before))
      .elseWhen(pending, () => total.set(updated));
    return { score: total };
  };
}
