/** The static evaluation of docs/evaluation.md: every term at once, one adder tree, and the blend by phase. */
import {
  adderTree,
  Bool,
  Bounded,
  defineModule,
  pack,
  recordOf,
  Struct,
  UInt,
  Vec,
  type Bits,
  type ModuleBuilder,
  type ModuleDefinition,
  type SInt,
  type Value,
} from '../../../compiler/hdl/index.ts';
import type { Design } from '../../design/design.ts';
import { Board, Census, holds, Score, Side, SquareSet } from '../../parts/signals.ts';
import type { WeightedTerm } from '../../parts/term.ts';
import { HALVES, type Half } from '../../parts/termFeatures.ts';
import { outlineOf } from '../../parts/termOutline.ts';
import { canHold, filesOf, sharedName, type SharedSignal } from '../../parts/termWires.ts';
import { blend, phaseOf, scoreOf } from './blend.ts';
import { termModule } from './termModule.ts';

const Attacks = Struct({ white: SquareSet, black: SquareSet });
const TermValue = Struct({ middlegame: Score, endgame: Score });

const inputs = { board: Board, census: Census, turn: Side, attacks: Attacks };
type Inputs = { [Port in keyof typeof inputs]: ReturnType<(typeof inputs)[Port]['of']> };

const outputsFor = (termCount: number): Outputs => ({
  score: Score,
  phase: UInt(8),
  terms: Vec(termCount, TermValue),
});
type Outputs = {
  score: typeof Score;
  phase: ReturnType<typeof UInt<8>>;
  terms: ReturnType<typeof Vec<ReturnType<typeof TermValue.of>>>;
};

type Stage = 'terms' | 'sums' | 'blend';

/** By `evaluator.pipeline`: the stages that end in a register. */
const REGISTERED: readonly (readonly Stage[])[] = [
  [],
  ['sums'],
  ['terms', 'blend'],
  ['terms', 'sums', 'blend'],
];

/** Builds each signal that the terms ask for, once. */
function sharedSignals(m: ModuleBuilder, { board, census, attacks }: Inputs): (signal: SharedSignal) => Bits {
  const built = new Map<string, Bits>();
  const build = ({ colour, set, view }: SharedSignal): Bits => {
    if (view === 'files') return filesOf(read({ colour, set, view: 'squares' }));
    if (set === 'attacks') return attacks[colour];
    if (view === 'count' && set !== 'king') return census[colour][set].asBits();
    return pack(
      board.items.map((piece, square) => (canHold(set, square) ? holds(piece, colour, set) : Bool.zero)),
    );
  };
  const read = (signal: SharedSignal): Bits => {
    const name = sharedName(signal);
    const wires = built.get(name) ?? m.wire(name, build(signal));
    built.set(name, wires);
    return wires;
  };
  return read;
}

function termValues(m: ModuleBuilder, io: Inputs, terms: readonly WeightedTerm[]): Record<Half, SInt>[] {
  const read = sharedSignals(m, io);
  return terms.map((term) => {
    const outline = outlineOf(term);
    const wiring: Record<string, Value> = outline.readsBoard ? { board: io.board } : {};
    for (const signal of outline.reads) wiring[sharedName(signal)] = read(signal);
    return m.instance(`term_${term.name}`, termModule(term, outline), wiring as Record<string, never>);
  });
}

/** Its outputs are valid `evaluator.pipeline` clock edges after its inputs last changed. */
export function evaluator({ parameters, terms }: Design): ModuleDefinition<typeof inputs, Outputs> {
  const registered = REGISTERED[parameters.evaluator.pipeline];
  return defineModule('evaluator', {
    doc: 'The static score: every term at once, summed by one adder tree and blended by the phase of the game.',
    inputs,
    outputs: outputsFor(terms.length),
    portDocs: { score: 'For the side to move.', terms: "White's advantage in each term." },
    body(m, io) {
      const endOf = <V extends Value>(stage: Stage, name: string, value: V): V =>
        registered.includes(stage) ? m.delay(name, value) : m.wire(name, value);
      const isBlack = io.turn.is('black');

      const values = termValues(m, io, terms).map((value, index) =>
        recordOf(HALVES, (half) => endOf('terms', `value_${terms[index].name}_${half}`, value[half])),
      );
      const phase = endOf('terms', 'gamePhase', phaseOf(m, io.census));

      // A term's range is taken from its width alone, so that its weights stay inside its own module.
      const sums = recordOf(HALVES, (half) => {
        const sum = adderTree(
          m,
          half,
          values.map((value) => Bounded.signed(value[half])),
        );
        return sum.carriedBy(endOf('sums', `${half}_sum`, sum.excess));
      });

      const exact = blend(m, sums, phase, isBlack);
      const blended = endOf('blend', 'blended', exact.toSigned(exact.signedWidth));

      io.score.set(scoreOf(blended, isBlack, -sums.middlegame.min));
      io.phase.set(phase.extend(8));
      io.terms.set(values.map((value) => recordOf(HALVES, (half) => value[half].extend(16))));
    },
  });
}
