/** What a term's circuit scores for one colour, gathered before any adder is built. */
import { type Bits, Bool, type ModuleBuilder, pack, UInt, type Value } from '../../compiler/hdl/index.ts';
import { report } from '../../compiler/hdl/scope.ts';
import { shapeOf } from '../../compiler/hdl/shape.ts';
import { PIECE_KINDS, type Colour, type PieceKind } from '../chess/pieces.ts';
import { SQUARES } from '../chess/squares.ts';
import type { CircuitTally, Weight, WeightedTerm } from './term.ts';
import { Viewpoint, type SharedSignal } from './termWires.ts';

export const HALVES = ['middlegame', 'endgame'] as const;
export type Half = (typeof HALVES)[number];

const MOST_MEN = 16;

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
/** The distance from the least to the greatest of these and zero. */
const spread = (values: readonly number[]): number => Math.max(0, ...values) - Math.min(0, ...values);

/** Checked here, while the term's own line is still on the stack. */
function unsigned(value: UInt, method: keyof CircuitTally): UInt {
  const { description, width } = shapeOf(value);
  if (!description.startsWith('SInt('))
    return description.startsWith('UInt(') ? value : UInt(width).of(value);
  report({
    message: `score.${method} takes a UInt, but got ${description}, which may be negative`,
    fix: 'score its positive and its negative values apart, each as a UInt and with a weight of its own.',
  });
  return UInt(width).zero;
}

export class Features implements CircuitTally {
  readonly counts: { readonly weight: Weight; readonly times: UInt }[] = [];
  readonly entries: { readonly weights: readonly Weight[]; readonly index: UInt }[] = [];
  /** By square of the real board. */
  readonly pieces: ((kind: PieceKind) => Weight)[][] = SQUARES.map(() => []);
  private readonly viewpoint: Viewpoint;

  constructor(
    { term, weights }: WeightedTerm,
    colour: Colour,
    read: (signal: SharedSignal) => Bits,
    /** Only for the real module: a name changes neither the hash nor the range. */
    private readonly m?: ModuleBuilder,
  ) {
    this.viewpoint = new Viewpoint(colour, read, (name, value) => this.name(name, value));
    term.circuit(this.viewpoint.sides, weights, this);
  }

  add(weight: Weight, times: Bool | readonly Bool[] | UInt): void {
    for (const one of [times].flat()) {
      const isNumber = typeof one === 'object' && 'asUInt' in one;
      this.counts.push({ weight, times: isNumber ? unsigned(one, 'add') : pack([Bool.of(one)]).asUInt() });
    }
  }

  addEntry(weights: readonly Weight[], index: UInt): void {
    this.entries.push({ weights, index: unsigned(index, 'addEntry') });
  }

  addForPiece(square: number, weightOf: (kind: PieceKind) => Weight): void {
    this.pieces[this.viewpoint.locate(square)].push(weightOf);
  }

  name<V extends Value>(name: string, value: V): V {
    return this.m?.wire(`${this.viewpoint.colour}_${name}`, value) ?? value;
  }

  pieceValue(square: number, kind: PieceKind, half: Half): number {
    return sum(this.pieces[square].map((weightOf) => weightOf(kind)[half]));
  }

  /** The counts that are not simply of our pieces of one kind. */
  get otherCounts(): Features['counts'] {
    return this.counts.filter(({ times }) => !this.viewpoint.pieceCounts.has(times));
  }

  /** What one man adds by its square, and by being counted. */
  manValue(square: number, kind: PieceKind, half: Half): number {
    const counted = this.counts.filter(({ times }) => this.viewpoint.pieceCounts.get(times) === kind);
    return sum(counted.map(({ weight }) => weight[half])) + this.pieceValue(square, kind, half);
  }

  /** The most by which two positions' scores can differ, and so the most by which one colour can lead. */
  spread(half: Half): number {
    const perMan = PIECE_KINDS.flatMap((kind) => SQUARES.map((square) => this.manValue(square, kind, half)));
    return (
      MOST_MEN * spread(perMan) +
      sum(this.otherCounts.map(({ weight, times }) => Math.abs(weight[half]) * (2 ** times.width - 1))) +
      sum(this.entries.map(({ weights }) => spread(weights.map((weight) => weight[half]))))
    );
  }
}
