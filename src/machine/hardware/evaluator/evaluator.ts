/** The static evaluation of docs/design/evaluation.md: every term at once, one adder tree, and the blend by phase. */
import {
  adderTree,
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
} from '../../../compiler/hdl/index.ts';
import type { ValuesOf } from '../../../compiler/hdl/struct.ts';
import type { Design } from '../../design/design.ts';
import { ARRAY_TRAITS } from '../../design/generatorSchema.ts';
import { NETWORK_REACH } from '../../evaluation/network/network.ts';
import { type DesignTerm, hasState, isNetwork, isStateless } from '../../evaluation/statefulModule.ts';
import { HALVES, type Half } from '../../evaluation/termFeatures.ts';
import { outlineOf } from '../../evaluation/termOutline.ts';
import { filesOf, LINES, ranksOf, sharedName, type SharedSignal } from '../../evaluation/termWires.ts';
import { MAX_STATIC_SCORE } from '../../protocol/jobs.ts';
import { Board, Census, holds, Score, Side } from '../../signals/chess.ts';
import { Bar, Forecast } from '../../signals/frame.ts';
import { Attacks, fileOfSquare, Kings, rankOfSquare, TermValue } from '../../signals/moves.ts';
import { squaresWith } from '../../signals/squareSets.ts';
import { menOf } from '../generator/wiring.ts';
import { blend, phaseOf, scoreOf } from './blend.ts';
import { clearsBar, partsOf } from './forecast.ts';
import { termsWithState } from './statefulTerms.ts';
import { termModule } from './termModule.ts';

const position = { board: Board, census: Census, kings: Kings, turn: Side, attacks: Attacks };
type Inputs = typeof position & { running: Shape<Vec<TermValue>>; bar?: Shape<Bar> };
type InputValues = ValuesOf<Inputs>;

type Outputs = {
  score: Shape<Score>;
  phase: Shape<UInt<8>>;
  terms: Shape<Vec<TermValue>>;
  forecast?: typeof Forecast;
};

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
  { board, census, kings, attacks }: InputValues,
): (signal: SharedSignal) => Bits {
  const built = new Map<string, Bits>();
  const build = (name: string, { colour, set, view }: SharedSignal): Bits => {
    if (view === 'files' || view === 'ranks') {
      const [lineOf, linesOf] = view === 'files' ? [fileOfSquare, filesOf] : [rankOfSquare, ranksOf];
      if (set !== 'king') return m.wire(name, linesOf(read({ colour, set, view: 'squares' })));
      return m.wire(name, pack(LINES.map((line) => lineOf(kings[colour]).eq(line))));
    }
    if (set === 'attacks') return m.wire(name, attacks[colour]);
    if (set === 'occupied') return menOf(m, name, board, Side.of(colour));
    if (view === 'count' && set !== 'king') return m.wire(name, census[colour][set].asBits());
    return squaresWith(m, name, (at) =>
      holds(board.at(at.square), colour, set).unless(set === 'pawn' && at.rank.eq(0).or(at.rank.eq(7))),
    );
  };
  const read = (signal: SharedSignal): Bits => {
    const name = sharedName(signal);
    const wires = built.get(name) ?? build(name, signal);
    built.set(name, wires);
    return wires;
  };
  return read;
}

/** Attacks arrive late in the cycle, so a term that reads them has time to count but not to weigh. */
function readsAttacks(term: DesignTerm): boolean {
  return isStateless(term) && outlineOf(term).reads.some(({ set }) => set === 'attacks');
}

/** The bits of a term's value, and the furthest from zero that it can be. */
function rangeOf(term: DesignTerm): { width: number; reach: number } {
  if (isStateless(term)) return outlineOf(term);
  const { width } = term.module.outputs.middlegame;
  return { width, reach: isNetwork(term) ? NETWORK_REACH : 2 ** (width - 1) };
}

/** A generator that does not know both sides' attacks leaves them to an array of the evaluator's. */
export function needsControlArray({ parameters, terms }: Design<'brutus'>): boolean {
  return !ARRAY_TRAITS[parameters.generator.arrays].knowsAttacks && terms.some(readsAttacks);
}

function termValues(
  m: ModuleBuilder,
  io: InputValues,
  design: Design<'brutus'>,
  isRegistered: boolean,
): Record<Half, SInt>[] {
  const read = sharedSignals(m, io);
  const running = termsWithState(design);
  return design.terms.map((term) => {
    if (hasState(term) || running.includes(term)) {
      const [value, { width }] = [io.running.at(running.indexOf(term)), rangeOf(term)];
      return recordOf(HALVES, (half) => m.wire(`value_${term.name}_${half}`, value[half].truncate(width)));
    }
    const outline = outlineOf(term);
    const wiring: Record<string, Value> = outline.readsBoard ? { board: io.board } : {};
    for (const signal of outline.reads) wiring[sharedName(signal)] = read(signal);
    const isLate = readsAttacks(term);
    const module = termModule(term, outline, isRegistered && isLate);
    const value = m.instance(`term_${term.name}`, module, wiring as Record<string, never>);
    return recordOf(HALVES, (half) =>
      stageEnd(m, isRegistered && !isLate, `value_${term.name}_${half}`, value[half]),
    );
  });
}

/** The clock edges from a change on the board to valid outputs. */
export function evaluatorLatency(design: Design<'brutus'>): number {
  const { pipeline } = design.parameters.evaluator;
  // A term with state is as late as one that ends in a register.
  const waitsForTerm = termsWithState(design).length > 0 && !REGISTERS[pipeline].terms;
  return pipeline + Number(waitsForTerm || needsControlArray(design));
}

/** The clock edges from the value of a term with state to the score. */
export function latencyAfterTerms({ parameters }: Design<'brutus'>): number {
  const { sums, blend } = REGISTERS[parameters.evaluator.pipeline];
  return Number(sums) + Number(blend);
}

/** The furthest from zero that the score can be. */
function reachOf({ parameters, terms }: Design<'brutus'>): number {
  return terms.reduce((sum, term) => sum + rangeOf(term).reach, parameters.evaluator.tempo ?? 0);
}

/**
 * Whether the sums are known as a node is entered, and the score a cycle later. A network's come too late in that
 * cycle to act on, and a score that may be clamped need not lie between them.
 */
export function canForecast(design: Design<'brutus'>): boolean {
  const isInStep = design.parameters.evaluator.pipeline === 2 && evaluatorLatency(design) === 2;
  return isInStep && !design.terms.some(isNetwork) && reachOf(design) <= MAX_STATIC_SCORE;
}

export function evaluator(design: Design<'brutus'>, forecasts = false): ModuleDefinition<Inputs, Outputs> {
  const { parameters, terms } = design;
  const { pipeline, tempo = 0 } = parameters.evaluator;
  const registers = REGISTERS[pipeline];
  return defineModule('evaluator', {
    doc: 'The static score: every term at once, summed by one adder tree and blended by the phase of the game.',
    inputs: {
      ...position,
      running: Vec(termsWithState(design).length, TermValue),
      ...(forecasts && { bar: Bar }),
    },
    outputs: {
      score: Score,
      phase: UInt(8),
      terms: Vec(terms.length, TermValue),
      ...(forecasts && { forecast: Forecast }),
    },
    portDocs: { score: 'For the side to move.', terms: "White's advantage in each term." },
    body(m, io) {
      const isBlack = io.turn.is('black');
      const values = termValues(m, io, design, registers.terms);
      const phase = stageEnd(m, registers.terms || registers.sums, 'gamePhase', phaseOf(m, io.census));

      // A term's range is taken from its width alone, so that its weights stay inside its own module.
      const operands = recordOf(HALVES, (half) => values.map((value) => Bounded.signed(value[half])));
      const parts = forecasts ? partsOf(m, operands, terms.map(readsAttacks)) : undefined;
      const sums = recordOf(HALVES, (half) => {
        const sum = adderTree(m, half, parts ? Object.values(parts[half]) : operands[half]);
        return sum.carriedBy(stageEnd(m, registers.sums, `${half}_sum`, sum.excess));
      });

      const reach = reachOf(design);
      const halves = blend(m, sums, phase, isBlack, { tempo, reach, form: parameters.evaluator.blend });
      io.score.set(scoreOf(stageEnd(m, registers.blend, 'blended', halves), isBlack, reach));
      if (parts && io.bar) {
        io.forecast?.set({
          clearsBar: clearsBar(m, parts, { bar: io.bar, phase, isBlack, tempo }),
          score: scoreOf(halves, isBlack, reach),
        });
      }
      io.phase.set(phase.extend(8));
      const reported = values.map((value, index) => {
        const term = terms[index];
        // After a forecast the move may be gone, and a term with state has gone back with it.
        const isHeld =
          (registers.terms && readsAttacks(term)) ||
          isNetwork(term) ||
          (forecasts && termsWithState(design).includes(term));
        const held = (half: Half): SInt => m.delay(`reported_${term.name}_${half}`, value[half]);
        return recordOf(HALVES, (half) => (isHeld ? held(half) : value[half]).extend(16));
      });
      io.terms.set(reported);
    },
  });
}
