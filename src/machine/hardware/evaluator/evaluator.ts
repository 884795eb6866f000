/** The static evaluation of docs/evaluation.md: every term at once, one adder tree, and the blend by phase. */
import {
  adderTree,
  Bool,
  Bounded,
  defineModule,
  pack,
  recordOf,
  UInt,
  Vec,
  type Bits,
  type ModuleBuilder,
  type ModuleDefinition,
  type SInt,
  type Shape,
  type Value,
  type ValueOf,
} from '../../../compiler/hdl/index.ts';
import type { Design } from '../../design/design.ts';
import { Board, Census, holds, Score, Side } from '../../parts/signals.ts';
import { HALVES, type Half } from '../../parts/termFeatures.ts';
import { outlineOf } from '../../parts/termOutline.ts';
import { canHold, filesOf, sharedName, type SharedSignal } from '../../parts/termWires.ts';
import { Attacks, TermValue } from '../../parts/shapes.ts';
import { blend, phaseOf, scoreOf } from './blend.ts';
import { needsControlArray } from './controlArray.ts';
import { runningTerms } from './runningTerm.ts';
import { termModule } from './termModule.ts';

const position = { board: Board, census: Census, turn: Side, attacks: Attacks };
type Inputs = typeof position & { running: Shape<Vec<TermValue>> };
type InputValues = { [Port in keyof Inputs]: ValueOf<Inputs[Port]> };

type Outputs = { score: Shape<Score>; phase: Shape<UInt<8>>; terms: Shape<Vec<TermValue>> };

/** By `evaluator.pipeline`: which stages end in a register. */
const REGISTERS = [
  { terms: false, sums: false, blend: false },
  { terms: false, sums: true, blend: false },
  { terms: true, sums: false, blend: true },
  { terms: true, sums: true, blend: true },
] as const;

function stageEnd<V extends Value>(m: ModuleBuilder, isRegistered: boolean, name: string, value: V): V {
  return isRegistered ? m.delay(name, value) : m.wire(name, value);
}

/** Builds each signal that the terms ask for, once. */
function sharedSignals(
  m: ModuleBuilder,
  { board, census, attacks }: InputValues,
): (signal: SharedSignal) => Bits {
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

function termValues(
  m: ModuleBuilder,
  io: InputValues,
  design: Design,
  isRegistered: boolean,
): Record<Half, SInt>[] {
  const read = sharedSignals(m, io);
  const running = runningTerms(design);
  return design.terms.map((term) => {
    const outline = outlineOf(term);
    if (running.includes(term)) {
      const value = io.running.at(running.indexOf(term));
      return recordOf(HALVES, (half) =>
        m.wire(`value_${term.name}_${half}`, value[half].truncate(outline.width)),
      );
    }
    const wiring: Record<string, Value> = outline.readsBoard ? { board: io.board } : {};
    for (const signal of outline.reads) wiring[sharedName(signal)] = read(signal);
    // Attacks arrive late in the cycle, so a term that reads them has time to count but not to weigh.
    const isLate = outline.reads.some(({ set }) => set === 'attacks');
    const module = termModule(term, outline, isRegistered && isLate);
    const value = m.instance(`term_${term.name}`, module, wiring as Record<string, never>);
    return recordOf(HALVES, (half) =>
      stageEnd(m, isRegistered && !isLate, `value_${term.name}_${half}`, value[half]),
    );
  });
}

/** The clock edges from a change on the board to valid outputs. */
export function evaluatorLatency(design: Design): number {
  const { pipeline } = design.parameters.evaluator;
  return pipeline + Number(runningTerms(design).length > 0 || needsControlArray(design));
}

export function evaluator(design: Design): ModuleDefinition<Inputs, Outputs> {
  const { parameters, terms } = design;
  const { pipeline, tempo = 0 } = parameters.evaluator;
  const registers = REGISTERS[pipeline];
  return defineModule('evaluator', {
    doc: 'The static score: every term at once, summed by one adder tree and blended by the phase of the game.',
    inputs: { ...position, running: Vec(runningTerms(design).length, TermValue) },
    outputs: { score: Score, phase: UInt(8), terms: Vec(terms.length, TermValue) },
    portDocs: { score: 'For the side to move.', terms: "White's advantage in each term." },
    body(m, io) {
      const isBlack = io.turn.is('black');
      const values = termValues(m, io, design, registers.terms);
      const phase = stageEnd(m, registers.terms || registers.sums, 'gamePhase', phaseOf(m, io.census));

      // A term's range is taken from its width alone, so that its weights stay inside its own module.
      const sums = recordOf(HALVES, (half) => {
        const sum = adderTree(
          m,
          half,
          values.map((value) => Bounded.signed(value[half])),
        );
        return sum.carriedBy(stageEnd(m, registers.sums, `${half}_sum`, sum.excess));
      });

      const blended = stageEnd(m, registers.blend, 'blended', blend(m, sums, phase, isBlack, tempo));

      io.score.set(scoreOf(blended, isBlack, tempo - sums.middlegame.min));
      io.phase.set(phase.extend(8));
      io.terms.set(values.map((value) => recordOf(HALVES, (half) => value[half].extend(16))));
    },
  });
}
