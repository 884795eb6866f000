/** The explorer's reading of the machines that have no arbiter. */
import { expect, test } from 'vitest';
import { loadCircuit } from '../../../src/app/cli/actions/explore/circuits.ts';
import { canShow } from '../../../src/app/explorer/circuit/circuit.ts';
import { svgFile } from '../../../src/app/explorer/figures/drawing.ts';
import { FIGURES } from '../../../src/app/explorer/figures/figures.ts';
import { HeatMap } from '../../../src/app/explorer/run/heatMap.ts';
import { momentAt } from '../../../src/app/explorer/run/moment.ts';
import { narrate } from '../../../src/app/explorer/run/narration.ts';
import { askReference } from '../../../src/app/explorer/run/reference.ts';
import { Run } from '../../../src/app/explorer/run/run.ts';
import { judge } from '../../../src/app/explorer/run/verdict.ts';
import { parseFen } from '../../../src/machine/chess/fen.ts';

const position = parseFen('k3r3/6P1/8/3pP3/8/8/8/4K2R w K d6 0 1');

test.for([
  ['belle-1976', null, 'From e5, offset 7 (nw): is e5d6 a move? Yes.'],
  ['cheops', null, 'the scan for an empty square finds d1'],
  ['cheops', 1, 'What does the opponent attack?'],
] as const)('%s at depth %s is told, drawn and agreed', async ([name, depth, words]) => {
  const { circuit, design } = await loadCircuit(name);
  const run = await Run.finished(circuit, { position, depth, killers: true });
  expect(judge(run, askReference(design, run.request)).agrees).toBe(true);
  const moments = Array.from({ length: run.lastCycle + 1 }, (_, cycle) => momentAt(run, cycle));
  const story = moments.map(narrate).join('\n');
  expect(story).toContain(words);
  expect(story).not.toMatch(/NaN|undefined|null/);

  const heatMap = await HeatMap.load(circuit);
  const figures = Object.entries(FIGURES).filter(([figure]) => canShow(circuit, figure));
  expect(figures.map(([figure]) => figure).sort()).toEqual(['arrays', 'board', 'fsm', 'tree', 'waves']);
  for (const moment of new Map(moments.map((each) => [each.generator.stage.current, each])).values()) {
    const view = { square: 4, half: 'middlegame', term: null, verdict: null, format: 'wide' } as const;
    for (const [, figure] of figures)
      expect(svgFile(figure({ moment, array: moment.generator.focus, ...view }, heatMap))).not.toMatch(
        /NaN|undefined|Infinity|null/,
      );
  }
});
