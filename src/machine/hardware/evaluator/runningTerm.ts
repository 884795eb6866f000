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
import type { ModuleBuilder, Shape, Value } from '../../../compiler/hdl/index.ts';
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
type Tables = Record<'own' | 'taken', Worth[]>;
/** What the mover gains by the last cycle's move or placement. */
type Change = (half: Half) => SInt;

const ANY_SQUARE = squareNumber('a6');

function featuresOf(term: WeightedTerm): Features {
  return new Features(term, 'white', ({ view }) => SHARED_SHAPES[view].zero);
}

/** Rows by kind code and columns by square, all as White sees them when White moves. */
function tablesOf(term: WeightedTerm): Tables {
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

function entryShape(contents: readonly Worth[]): Shape<Struct<Record<Half, Shape<SInt>>>> {
  const reach = Math.max(...contents.flatMap((worth) => HALVES.map((half) => Math.abs(worth[half]))));
  return Struct(recordOf(HALVES, () => SInt(bitsFor(reach) + 1)));
}

const rowOf = (kind: Kind): UInt => UInt(Kind.width).from(kind);

function changeBySquares(
  m: ModuleBuilder,
  { own, taken }: Tables,
  { load, delta }: TermInputs,
  isBlack: Bool,
): Change {
  const { removed, added } = delta;
  const read = (name: string, contents: readonly Worth[], row: UInt, square: Square): Record<Half, SInt> =>
    m
      .memory(`${name}Table`, entryShape(contents), contents.length, { contents, blockRam: true })
      .read(name, pack([square.xor(mux(isBlack, UInt(6).of(flipRank(0)), 0)), row]).asUInt());
  const arrives = m.wire('arrives', mux(load.place, load.piece.kind, added.mover.piece.kind));
  const gained = read('gained', own, rowOf(arrives), mux(load.place, load.square, added.mover.square));
  const lost = read('lost', own, mux(load.place, 0, rowOf(removed.mover.piece.kind)), removed.mover.square);
  const won = read('won', taken, mux(load.place, 0, rowOfOther(delta)), removed.other.square);
  return (half) => gained[half].addWide(won[half]).addWide(lost[half].not()).add(1);
}

/** Where squares do not matter, a man that moves gains nothing unless it is promoted, so two tables do. */
function changeByKinds(m: ModuleBuilder, tables: Tables, { load, delta }: TermInputs): Change {
  const [own, taken] = [tables.own, tables.taken].map((table) =>
    table.filter((_, index) => index % SQUARES.length === ANY_SQUARE),
  );
  const pawn = own[1 + PIECE_KINDS.indexOf('pawn')];
  const promoted = own.map((worth, row) =>
    recordOf(HALVES, (half) => (row === 0 ? 0 : worth[half] - pawn[half])),
  );
  const read = (name: string, contents: readonly Worth[], index: Value): Record<Half, SInt> =>
    m.delay(name, lookup(index, entryShape(contents), contents));
  const { pawnBecomes } = m.name({
    pawnBecomes: mux(delta.removed.mover.piece.kind.is('pawn'), delta.added.mover.piece.kind, 'none'),
  });
  const gained = read(
    'gained',
    [...promoted, ...own],
    pack([mux(load.place, load.piece.kind, pawnBecomes), load.place]),
  );
  const won = read('won', taken, mux(load.place, 0, rowOfOther(delta)));
  return (half) => gained[half].addWide(won[half]);
}

/** The circuit of a term with state, for one that only scores pieces. */
export function runningCircuit(term: WeightedTerm): (m: ModuleBuilder, inputs: TermInputs) => TermOutputs {
  const { width, readsBoard } = outlineOf(term);
  const tables = tablesOf(term);
  const Total = Struct(recordOf(HALVES, () => SInt(width)));
  return (m, inputs) => {
    const { load, make, unmake, ply, movesPieces, delta } = inputs;
    listWeights(m, term);
    const { isBlack } = m.name({
      isBlack: mux(load.place, load.piece.side, delta.added.mover.piece.side).is('black'),
    });
    const changeIn = readsBoard
      ? changeBySquares(m, tables, inputs, isBlack)
      : changeByKinds(m, tables, inputs);

    const { total, pending, byBlack } = m.regs(
      { total: Total, pending: Bool, byBlack: Bool },
      { reset: false },
    );
    const before = plyStack(m, 'totals', total, { make, unmake, ply });
    const updated = recordOf(HALVES, (half) => {
      const change = m.wire(`change_${half}`, changeIn(half).resize(width));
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
