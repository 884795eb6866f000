import { defineModule, type ModuleDefinition, type Shape } from '../../../compiler/hdl/index.ts';
import { Outcome, type Sizes } from '../../signals/job.ts';
import { board } from '../board/board.ts';
import { counters } from '../search/counters.ts';
import { Command, Report } from '../search/ports.ts';
import { sequentialGenerator } from './sequentialGenerator.ts';
import { walker } from './walker.ts';

export function belle1976(
  sizes: Sizes,
): ModuleDefinition<{ command: Shape<Command> }, { report: Shape<Report> }> {
  const { stackPlies } = sizes;
  return defineModule('searcher', {
    doc: 'The Belle of 1976: a board and a sequential move generator. Scores and the search are left to the host.',
    inputs: { command: Command(sizes) },
    outputs: { report: Report(sizes, 0) },
    body(m, { command: { load, job, start, abort }, report }) {
      const control = m.instance('control', walker(sizes), { job, start, abort });
      const { step, busy, status, listed } = control;
      const game = m.instance('board', board(stackPlies), { load, step });
      const { position, kings } = game;
      const { generated } = m.instance('generator', sequentialGenerator(stackPlies), {
        position,
        kings,
        step,
      });
      const { counts } = m.instance('counters', counters(sizes), {
        clear: start,
        node: control.countLeaf,
        move: step.make,
        cycle: busy.unless(listed.valid.unless(listed.ready)),
      });
      game.move.set(generated.move);
      control.generated.set(generated);
      control.lastMove.set(game.lastMove);
      report.set({ busy, outcome: { ...Outcome.zero, status }, listed, counts, phase: 0, terms: [] });
    },
  });
}
