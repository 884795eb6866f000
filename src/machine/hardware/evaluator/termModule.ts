/** One module for each term: its circuit for both colours, the weights, and the adders that sum them. */
import {
  adderTree,
  type Bits,
  type Bool,
  Bounded,
  defineModule,
  type ModuleBuilder,
  type ModuleDefinition,
  pack,
  recordOf,
  type Shape,
  SInt,
  type UInt,
} from '../../../compiler/hdl/index.ts';
import { countOnes, onesCounter } from '../../../compiler/hdl/parts/carrySave.ts';
import { COLOURS, type Colour } from '../../chess/pieces.ts';
import { SQUARE_NAMES, SQUARES } from '../../chess/squares.ts';
import { type Weight, type WeightedTerm, type Weights } from '../../evaluation/term.ts';
import { Features, HALVES, type Half } from '../../evaluation/termFeatures.ts';
import type { TermOutline } from '../../evaluation/termOutline.ts';
import { canHold, SHARED_SHAPES, sharedName, type SharedSignal } from '../../evaluation/termWires.ts';
import { Board, PIECES_BY_CODE } from '../../signals/chess.ts';
import { listWeights } from './listWeights.ts';

type BothColours = Readonly<Record<Colour, Features>>;

const SIGN = { white: 1, black: -1 } as const;

/** `count` times a constant, as the fewest shifted copies to add or subtract: 15 is 16 less 1. */
function shiftedCopies(count: Bounded, factor: number): Bounded[] {
  const copies: Bounded[] = [];
  for (let rest = factor, place = 1; rest !== 0; rest /= 2, place *= 2) {
    if (rest % 2 === 0) continue;
    const digit = 2 - (rest & 3);
    copies.push(count.times(digit * place));
    rest -= digit;
  }
  return copies;
}

/** A lookup table has so many inputs. */
const TABLE_BITS = 4;

type Counted = readonly [weight: Weight, count: Bounded, name: string];

/** Counts that are narrow enough to share a table, a table at a time. */
function tablesFor(counts: readonly Counted[]): Counted[][] {
  const tables: Counted[][] = [];
  for (const counted of counts.toSorted(([, a], [, b]) => b.excess.width - a.excess.width)) {
    const table = tables.find((others) => indexOf([...others, counted]).width <= TABLE_BITS);
    if (table === undefined) tables.push([counted]);
    else table.push(counted);
  }
  return tables;
}

const indexOf = (table: readonly Counted[]): Bits => pack(table.map(([, count]) => count.excess));

/** The worth of several counts together. A table is cheaper than multipliers and their adders. */
function worthOf(table: readonly Counted[], half: Half): Bounded {
  const index = indexOf(table);
  const entries = Array.from({ length: 2 ** index.width }, (_, entry) => {
    let [rest, worth] = [entry, 0];
    for (const [weight, { excess, offset, min, max }] of table) {
      worth += weight[half] * Math.max(min, Math.min(offset + (rest % 2 ** excess.width), max));
      rest >>= excess.width;
    }
    return worth;
  });
  return Bounded.table(index, entries);
}

function namesOf(weights: Weights): Map<Weight, string> {
  const names = Object.entries(weights).flatMap(([key, value]): [Weight, string][] =>
    'length' in value ? value.map((weight, index) => [weight, `${key}_${index}`]) : [[value, key]],
  );
  return new Map(names);
}

function flagCount(m: ModuleBuilder, name: string, flags: readonly Bool[]): UInt {
  const named = m.wire(`${name}_flags`, pack(flags));
  if (flags.length <= 2) return m.wire(`${name}_raised`, countOnes(named));
  return m.instance(`${name}_counter`, onesCounter(flags.length), { flags: named }).count;
}

/** For each weight, White's count less Black's, so that it is multiplied only once. */
function netCounts(
  m: ModuleBuilder,
  features: BothColours,
  weights: Weights,
  hold: (name: string, value: UInt) => UInt,
): Counted[] {
  const operands = new Map<Weight, Bounded[]>();
  for (const colour of COLOURS) {
    for (const { weight, times } of features[colour].counts) {
      const signed = Bounded.unsigned(times).times(SIGN[colour]);
      operands.set(weight, [...(operands.get(weight) ?? []), signed]);
    }
  }
  const names = namesOf(weights);
  return [...operands].map(([weight, counts], index) => {
    const own = names.get(weight) ?? `weight${index}`;
    const name = `count_${own}`;
    const flags = counts.filter(({ excess }) => excess.width === 1);
    const raised = Bounded.unsigned(
      flagCount(
        m,
        name,
        flags.map(({ excess }) => excess.bit(0)),
      ),
      flags.length,
      flags.reduce((sum, { offset }) => sum + offset, 0),
    );
    const net = adderTree(m, name, [raised, ...counts.filter((count) => !flags.includes(count))]);
    return [weight, net.carriedBy(hold(name, net.excess)), own];
  });
}

function entryOf(index: UInt, values: readonly number[]): Bounded {
  const reachable = 2 ** index.width;
  const padded = Array.from({ length: reachable }, (_, entry) => values.at(entry) ?? 0);
  return Bounded.table(index, padded);
}

/** One lookup by piece code for each square, whichever colour stands there. */
function pieceLookups(m: ModuleBuilder, board: Board, features: BothColours, half: Half): Bounded[] {
  return SQUARES.map((square) => {
    const values = PIECES_BY_CODE.map((piece) =>
      piece === null || !canHold(piece.kind, square)
        ? 0
        : SIGN[piece.colour] * features[piece.colour].pieceValue(square, piece.kind, half),
    );
    return Bounded.table(board.at(square), values).named(m, `${half}_${SQUARE_NAMES[square]}`);
  });
}

/** With `holdsCounts`, a register stands between the counts and their weights. */
export function termModule(
  term: WeightedTerm,
  { reads, readsBoard, width }: TermOutline,
  holdsCounts: boolean,
): ModuleDefinition<Record<string, Shape>, Record<Half, Shape<SInt>>> {
  const shared = reads.map((signal): [string, Shape] => [sharedName(signal), SHARED_SHAPES[signal.view]]);
  const inputs: Record<string, Shape> = Object.fromEntries(
    readsBoard ? [['board', Board], ...shared] : shared,
  );
  return defineModule(`term_${term.name}`, {
    doc: `${term.term.doc} Each count, table and partial sum below counts up from the least that it can be.`,
    inputs,
    outputs: recordOf(HALVES, () => SInt(width)),
    portDocs: { middlegame: "White's score less Black's." },
    body(m, io) {
      listWeights(m, term);
      const read = (signal: SharedSignal): Bits => io[sharedName(signal)] as Bits;
      const features = recordOf(COLOURS, (colour) => new Features(term, colour, read, m));
      const hold = (name: string, value: UInt): UInt =>
        holdsCounts ? m.delay(`held_${name}`, value) : m.wire(name, value);
      const counts = netCounts(m, features, term.weights, hold);
      const narrow = counts.filter(([, count]) => count.excess.width <= TABLE_BITS);
      const wide = counts.filter((counted) => !narrow.includes(counted));
      const entries = COLOURS.flatMap((colour) =>
        features[colour].entries.map(({ weights, index }, n) => ({
          colour,
          weights,
          name: `${colour}_entry${n}`,
          index: hold(`${colour}_entry${n}`, index),
        })),
      );
      for (const half of HALVES) {
        const total = adderTree(m, half, [
          ...tablesFor(narrow).map((table) =>
            worthOf(table, half).named(m, `${half}_of_${table.map(([, , name]) => name).join('_and_')}`),
          ),
          ...wide.flatMap(([weight, count]) => shiftedCopies(count, weight[half])),
          ...entries.map(({ colour, weights, name, index }) =>
            entryOf(
              index,
              weights.map((weight) => SIGN[colour] * weight[half]),
            ).named(m, `${half}_of_${name}`),
          ),
          ...(readsBoard ? pieceLookups(m, io.board as Board, features, half) : []),
        ]);
        // The tree allows for a piece on every square. The outline knows better, so the top bits can go.
        io[half].set(total.toSigned(Math.max(width, total.signedWidth)).truncate(width));
      }
    },
  });
}
