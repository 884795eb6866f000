import { Bits, defineModule, microcoded, mux, pack } from '../../../compiler/hdl/index.ts';
import type { Bool, ModuleBuilder, ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import type { Design } from '../../design/design.ts';
import { ARRAY_TRAITS } from '../../design/generatorSchema.ts';
import { TERM_INPUTS } from '../../evaluation/statefulTerm.ts';
import { asksFor } from '../../options/options.ts';
import { deltaOf } from '../../signals/delta.ts';
import { Attacks, Load } from '../../signals/moves.ts';
import { NULL_MOVE } from '../../signals/steering.ts';
import { board } from '../board/board.ts';
import { controlArray } from '../evaluator/controlArray.ts';
import {
  canForecast,
  evaluator,
  evaluatorLatency,
  latencyAfterTerms,
  needsControlArray,
} from '../evaluator/evaluator.ts';
import { addStatefulTerms } from '../evaluator/statefulTerms.ts';
import { generatorOf } from '../generator/generator.ts';
import { occupiedSquares } from '../generator/wiring.ts';
import { controller, type StockController } from './controller.ts';
import { counters } from './counters.ts';
import { connectOrderings } from './orderings/orderings.ts';
import { Command, Report } from './ports.ts';
import { serve } from './services.ts';

/** Nothing has changed for `cycles` cycles. */
function settled(m: ModuleBuilder, name: string, changes: Bool, cycles: number): Bool {
  const age = m.reg(name, Bits(cycles));
  age.set(mux(changes, 0, pack([changes.not(), age]).truncate(cycles)));
  return age.all();
}

export function searcher(
  design: Design<'brutus'>,
): ModuleDefinition<{ command: Shape<Command> }, { report: Shape<Report> }> {
  const { search } = design.parameters;
  return defineModule('searcher', {
    doc: 'One chess machine: a board, a move generator, an evaluator, and the state machine that drives them.',
    inputs: { command: Command(search) },
    outputs: { report: Report(search, design.terms.length) },
    body(m, { command: { load: loading, job, start, abort }, report }) {
      const { history, tail, ...placing } = loading;
      const load = Load.of(placing);
      const { isPipelined } = ARRAY_TRAITS[design.parameters.generator.arrays];
      const foresees = { offers: isPipelined, scores: isPipelined && canForecast(design) };
      const brain: StockController = design.modules.controller ?? controller(search, foresees);
      const built = search.controller === 'microcoded' ? microcoded(brain) : brain;
      const control = m.instance('control', built, { job, start, abort });
      const { step, steering, replay } = control;
      const pass = asksFor(search, 'pass') ? steering?.pass : undefined;
      const latest = control.bar ? 'unmake' : 'make';
      const game = m.instance('board', board(search.stackPlies, pass !== undefined, latest), { load, step });
      const { position, kings, census, lastMove } = game;
      const { board: squares, turn } = position;

      const asked = {
        isSteered: steering !== undefined,
        replays: replay !== undefined,
        tellsDefended: asksFor(search, 'targetIsDefended'),
      };
      const generator = generatorOf(m, design, { ...search, ...asked }, { position, kings, step });
      const { wanted, generated, targetIsDefended } = generator;
      if (steering) generator.steering?.set(steering);
      if (replay) generator.replay?.set(replay);
      const move = pass ? m.wire('move', mux(pass, NULL_MOVE, generated.move)) : generated.move;
      const { movesPieces } = m.name({ movesPieces: step.make.unless(pass ?? false) });
      // It is the offer's, since whether that is made is known too late to address a table.
      const delta = m.wire('delta', deltaOf(generated.move, turn));

      const { attacks = Attacks.zero } = needsControlArray(design)
        ? m.instance('squareControl', controlArray, { board: squares, kings })
        : generator;
      const { clear, place, square, piece } = load;
      const terms = addStatefulTerms(m, design, {
        ...step,
        load: TERM_INPUTS.load.of({ clear, place, square, piece }),
        movesPieces,
        delta,
        turn,
        board: squares,
        occupied: occupiedSquares(m, squares),
        kings,
      });
      const judge = m.instance('evaluator', evaluator(design, control.bar !== undefined), {
        board: squares,
        turn,
        census,
        kings,
        attacks,
        running: terms.values,
        ...(control.bar && { bar: control.bar }),
      });
      if (judge.forecast) control.forecast?.set(judge.forecast);
      if (generator.isLastCapture) control.isLastCapture?.set(generator.isLastCapture);
      const { counts } = m.instance('counters', counters(search), {
        clear: start,
        node: control.countNode,
        move: movesPieces,
        cycle: control.busy.unless(control.listed.valid.unless(control.listed.ready)),
      });

      wanted.quiescent.set(control.quiescent);
      connectOrderings(m, search, wanted, {
        erase: load.place.and(job.kind.is('search')).unless(job.keepTables),
        erasedSquare: load.square,
        ...{ step, turn, nextMove: move, lastMove, control },
      });

      game.move.set(move);
      // The search stays in a new node until the terms have followed it there.
      control.generated.set({ ...generated, ready: generated.ready.and(terms.ready ?? true) });
      control.lastMove.set(lastMove);
      const sources = {
        load,
        history,
        tail,
        step,
        position,
        census,
        kings,
        delta,
        movesPieces,
        targetIsDefended,
      };
      if (control.services) serve(m, search, control.services, sources);
      const isStill = settled(m, 'age', start.or(step.make), evaluatorLatency(design));
      const hasTerms = terms.ready?.and(settled(m, 'termsAge', terms.ready.not(), latencyAfterTerms(design)));
      control.evaluation.set({ ready: isStill.and(hasTerms ?? true), score: judge.score });
      control.atLimit.set(job.limited.and(counts.nodes.eq(job.nodeLimit)));
      const { busy, outcome, listed } = control;
      report.set({ busy, outcome, listed, counts, phase: judge.phase, terms: judge.terms });
    },
  });
}
