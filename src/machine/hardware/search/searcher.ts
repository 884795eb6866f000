import {
  Bits,
  defineModule,
  microcoded,
  mux,
  pack,
  type Bool,
  type ModuleBuilder,
} from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import type { Design } from '../../design/design.ts';
import { board } from '../board/board.ts';
import { controlArray, needsControlArray } from '../evaluator/controlArray.ts';
import { evaluator, evaluatorLatency } from '../evaluator/evaluator.ts';
import { runningTerm, runningTerms } from '../evaluator/runningTerm.ts';
import { generatorOf } from '../generator/generator.ts';
import { isSteered, NULL_MOVE } from '../generator/steering.ts';
import { Load } from '../../parts/shapes.ts';
import { controller, type StockController } from './controller.ts';
import { counters } from './counters.ts';
import { connectOrderings } from './orderings/orderings.ts';
import { Command, Report } from './ports.ts';
import { connectSenses } from './sensing.ts';

/** The board has stood still for `cycles` cycles. */
function settled(m: ModuleBuilder, changes: Bool, cycles: number): Bool {
  const { age } = m.regs({ age: Bits(cycles) });
  age.set(mux(changes, 0, pack([changes.not(), age]).truncate(cycles)));
  return age.all();
}

export function searcher(
  design: Design,
): ModuleDefinition<{ command: Shape<Command> }, { report: Shape<Report> }> {
  const { search } = design.parameters;
  const { stackPlies } = search;
  return defineModule('searcher', {
    doc: 'One chess machine: a board, a move generator, an evaluator, and the state machine that drives them.',
    inputs: { command: Command(search) },
    outputs: { report: Report(search, design.terms.length) },
    body(m, { command: { load: loading, job, start, abort }, report }) {
      const { history, ...placing } = loading;
      const load = Load.of(placing);
      // A design's own controller has every option off, and then the stock one has no further ports either.
      const brain = (design.modules.controller as StockController | undefined) ?? controller(search);
      const built = search.controller === 'microcoded' ? microcoded(brain) : brain;
      const control = m.instance('control', built, { job, start, abort });
      const { step, steering } = control;
      const game = m.instance('board', board(stackPlies, Boolean(search.nullMove)), { load, step });
      const { position, kings, census, lastMove } = game;
      const { board: squares, turn } = position;
      const generator = generatorOf(m, design, { position, kings, step });
      const { wanted, generated, targetIsDefended } = generator;
      const { attacks } = needsControlArray(design)
        ? m.instance('squareControl', controlArray, { board: squares, kings })
        : generator;
      if (isSteered(search)) generator.steering.set(steering);
      const move = search.nullMove
        ? m.wire('move', mux(steering.pass, NULL_MOVE, generated.move))
        : generated.move;
      const { movesPiece } = m.name({
        movesPiece: search.nullMove ? step.make.unless(steering.pass) : step.make,
      });
      const running = runningTerms(design).map((term) => {
        const { middlegame, endgame } = m.instance(`term_${term.name}`, runningTerm(term, stackPlies), {
          changes: { load, step, offer: generated.move, movesPiece, turn },
        });
        return { middlegame: middlegame.extend(16), endgame: endgame.extend(16) };
      });
      const judge = m.instance('evaluator', evaluator(design), {
        board: squares,
        turn,
        census,
        kings,
        attacks,
        running,
      });
      const { counts } = m.instance('counters', counters(search), {
        clear: start,
        node: control.countNode,
        move: movesPiece,
        cycle: control.busy.unless(control.listed.valid.unless(control.listed.ready)),
      });

      wanted.quiescent.set(control.quiescent);
      connectOrderings(m, search, wanted, {
        erase: load.place.and(job.kind.is('search')).unless(job.keepTables),
        erasedSquare: load.square,
        ...{ step, turn, nextMove: move, lastMove, control },
      });

      game.move.set(move);
      control.generated.set(generated);
      control.lastMove.set(lastMove);
      connectSenses(m, search, control.senses, {
        load,
        history,
        step,
        position,
        census,
        offer: generated.move,
        movesPiece,
        targetIsDefended,
      });
      control.evaluation.set({
        ready: settled(m, start.or(step.make), evaluatorLatency(design)),
        score: judge.score,
      });
      control.atLimit.set(job.limited.and(counts.nodes.eq(job.nodeLimit)));
      const { busy, outcome, listed } = control;
      report.set({ busy, outcome, listed, counts, phase: judge.phase, terms: judge.terms });
    },
  });
}
