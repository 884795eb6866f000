import { defineModule, mux, type ModuleDefinition, type Shape } from '../../../compiler/hdl/index.ts';
import type { Microprogram } from '../../microcode/format.ts';
import type { Sizes } from '../../signals/job.ts';
import { board } from '../board/board.ts';
import { counters } from '../search/counters.ts';
import { Command, Report } from '../search/ports.ts';
import { charm } from './charm.ts';
import { controlStore } from './controlStore.ts';
import { processor } from './processor.ts';
import { Query, StoreWrite } from './shapes.ts';

const inputs = { query: Query, write: StoreWrite };
type Cheops = ModuleDefinition<typeof inputs & { command: Shape<Command> }, { report: Shape<Report> }>;

export function cheops(sizes: Sizes, program: Microprogram): Cheops {
  const { stackPlies } = sizes;
  return defineModule('searcher', {
    doc: 'CHEOPS: a microprogrammed processor, with the board and the chess array module beside its ALU.',
    inputs: { command: Command(sizes), ...inputs },
    outputs: { report: Report(sizes, 0) },
    body(m, { command: { load, job, start, abort }, query, write, report }) {
      const control = m.instance('control', processor(sizes), { job, query, start, abort });
      const { step, order, fetch, address, busy, outcome, listed } = control;
      const { word } = m.instance('store', controlStore(program), { write, fetch, address });
      const game = m.instance('board', board(stackPlies), { load, step });
      const { position, kings } = game;
      const { generated: answer, operates } = m.instance('generator', charm(stackPlies), {
        position,
        kings,
        order,
        step,
      });
      const { counts } = m.instance('counters', counters(sizes), {
        clear: start,
        node: mux(query.asked, operates, control.counts),
        move: step.make,
        cycle: busy.unless(listed.valid.unless(listed.ready)),
      });
      game.move.set(answer.move);
      control.word.set(word);
      control.answer.set(answer);
      control.lastMove.set(game.lastMove);
      control.kings.set(kings);
      control.turn.set(position.turn);
      control.atLimit.set(job.limited.and(counts.nodes.eq(job.nodeLimit)));
      report.set({ busy, outcome, listed, counts, phase: 0, terms: [] });
    },
  });
}
