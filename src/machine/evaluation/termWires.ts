/** The board as a term's circuit sees it, and the signals that the evaluator works out once for all terms. */
import { Bits, pack, recordOf, UInt, type Bool, type Shape } from '../../compiler/hdl/index.ts';
import { countOnes } from '../../compiler/hdl/parts/carrySave.ts';
import { opponentOf, PIECE_KINDS, type Colour, type PieceKind } from '../chess/pieces.ts';
import { flipRank, rankOf, SQUARES } from '../chess/squares.ts';
import { SquareSet } from '../signals/chess.ts';
import type { Army, Sides, SquareWires } from './term.ts';

/** The numbers of the files, and of the ranks. */
export const LINES = [0, 1, 2, 3, 4, 5, 6, 7] as const;

/** The men other than pawns and kings. */
export const OFFICERS = ['knight', 'bishop', 'rook', 'queen'] as const;

/** These files or ranks, and those within `distance` of one of them. */
export function around(lines: Bits, distance = 1): Bits {
  const steps = LINES.slice(1, distance + 1);
  return union([lines, ...steps.flatMap((step) => [lines.shl(step), lines.shr(step)])]);
}

export function union(sets: readonly Bits[]): Bits {
  return sets.reduce((a, b) => a.or(b));
}

/** A set's members on one rank, by file. */
export function alongRank(squares: Bits, rank: number): Bits {
  return squares.slice(8 * rank, 8).asBits();
}

export const SQUARE_SETS = [...PIECE_KINDS, 'occupied', 'attacks'] as const;
export type SquareSetName = (typeof SQUARE_SETS)[number];

/** One view of one colour's set of squares, which a term's module takes as a port. */
export interface SharedSignal {
  readonly colour: Colour;
  readonly set: SquareSetName;
  readonly view: 'squares' | 'files' | 'ranks' | 'count';
}

export const SHARED_SHAPES: Readonly<Record<SharedSignal['view'], Shape<Bits>>> = {
  squares: SquareSet,
  files: Bits(8),
  ranks: Bits(8),
  count: Bits(4),
};

export function sharedName({ colour, set, view }: SharedSignal): string {
  return `${colour}_${set}_${view}`;
}

/** Pawns never stand on a back rank, so those squares need no logic. */
export function canHold(set: SquareSetName, square: number): boolean {
  return set !== 'pawn' || (rankOf(square) > 0 && rankOf(square) < 7);
}

export function filesOf(squares: SquareSet): Bits {
  return union(LINES.map((rank) => alongRank(squares, rank)));
}

export function ranksOf(squares: SquareSet): Bits {
  return pack(LINES.map((rank) => squares.slice(8 * rank, 8).any()));
}

/** The wires for scoring one colour. */
export class Viewpoint {
  readonly sides: Sides<SquareWires>;
  /** The counts of our own pieces that have been handed out, so that a tally can tell them from other numbers. */
  readonly pieceCounts = new Map<UInt, PieceKind>();
  private readonly flipped = new Map<string, Bits>();

  constructor(
    readonly colour: Colour,
    private readonly read: (signal: SharedSignal) => Bits,
    private readonly name: (name: string, value: Bits) => Bits,
  ) {
    const army = (owner: Colour): Army<SquareWires> => recordOf(SQUARE_SETS, (set) => this.wires(owner, set));
    this.sides = { us: army(colour), them: army(opponentOf(colour)) };
  }

  /** The square on the real board. */
  locate(square: number): number {
    return this.colour === 'white' ? square : flipRank(square);
  }

  /** Black sees the ranks the other way up. */
  private upright(signal: SharedSignal & { view: 'squares' | 'ranks' }): Bits {
    const wires = this.read(signal);
    if (this.colour === 'white') return wires;
    const name = `view_of_${sharedName(signal)}`;
    const size = wires.width / LINES.length;
    const ranks = LINES.map((rank) => wires.slice(size * rank, size));
    const flipped = this.flipped.get(name) ?? this.name(name, pack(ranks.reverse()));
    this.flipped.set(name, flipped);
    return flipped;
  }

  private wires(colour: Colour, set: SquareSetName): SquareWires {
    const has = (square: number): Bool =>
      this.read({ colour, set, view: 'squares' }).bit(this.locate(square));
    return {
      has,
      onFile: (file) => this.read({ colour, set, view: 'files' }).bit(file),
      onRank: (rank) => this.read({ colour, set, view: 'ranks' }).bit(rankOf(this.locate(8 * rank))),
      squares: () => this.upright({ colour, set, view: 'squares' }),
      files: () => this.read({ colour, set, view: 'files' }),
      ranks: () => this.upright({ colour, set, view: 'ranks' }),
      count: () => {
        if (set === 'attacks' || set === 'occupied') return countOnes(SQUARES.map(has));
        if (set === 'king') return UInt(1).of(1);
        const count = this.read({ colour, set, view: 'count' }).asUInt();
        if (colour === this.colour) this.pieceCounts.set(count, set);
        return count;
      },
    };
  }
}
