/** Every cycle of every lesson, in every view, on every design. */
import { describe, expect, test } from 'vitest';
import { loadCircuit } from '../../../src/app/cli/actions/explore/circuits.ts';
import { boardFigure } from '../../../src/app/explorer/figures/board.ts';
import { svgOf } from '../../../src/app/explorer/figures/drawing.ts';
import { LESSONS } from '../../../src/app/explorer/lessons/lessons.ts';
import type { PageState } from '../../../src/app/explorer/page/explorer.ts';
import { viewOf } from '../../../src/app/explorer/page/panels/viewPanel.ts';
import { homePlace, PANES, VIEWS } from '../../../src/app/explorer/page/place.ts';
import { HeatMap } from '../../../src/app/explorer/run/heatMap.ts';
import { momentAt } from '../../../src/app/explorer/run/moment.ts';
import { narrate } from '../../../src/app/explorer/run/narration.ts';
import { Run } from '../../../src/app/explorer/run/run.ts';
import { parseFen } from '../../../src/machine/chess/fen.ts';
import { DISTINCT_PRESETS } from '../../../src/machine/design/presets.ts';
import { textOf } from '../../../src/platform/wording/markup.ts';

describe.for(DISTINCT_PRESETS.map(({ name }) => name))('%s', (name) => {
  test.for(LESSONS)('$id', { timeout: 900_000 }, async ({ fen, depth }) => {
    const { circuit } = await loadCircuit(name);
    const run = await Run.finished(circuit, {
      position: parseFen(fen),
      depth: circuit.nodeLimit === 0 ? null : depth,
      killers: true,
    });
    const job = {
      circuit,
      run,
      heatMap: await HeatMap.load(circuit),
      reference: null,
      verdict: null,
      game: null,
    };
    for (let cycle = 0; cycle <= run.lastCycle; cycle++) {
      const moment = momentAt(run, cycle);
      const { arrays, focus } = moment.generator;
      const scene = {
        moment,
        array: focus,
        square: cycle % 64,
        half: 'middlegame',
        term: null,
        verdict: null,
        format: cycle % 2 ? 'narrow' : 'wide',
      } as const;
      const views = VIEWS.map((view) =>
        viewOf({
          ...job,
          scene,
          place: { ...homePlace(name), view, pane: PANES[cycle % PANES.length] },
        } satisfies PageState),
      );
      const drawn = textOf([narrate(moment), svgOf(boardFigure(scene)), views]);
      if (/NaN|undefined|Infinity/.test(drawn))
        expect.unreachable(`Cycle ${cycle} shows a value that is none.`);
      for (const { id, found, choice } of arrays)
        if (choice && choice.asking & ~(found & moment.generator.open))
          expect.unreachable(`In cycle ${cycle}, ${id} asks for more than it found.`);
    }
    expect(run.lastCycle).toBeGreaterThan(20);
  });
});
