/** The tabs beside the board, and the downloads. */
import { el, type Content } from '../../../../platform/wording/markup.ts';
import { lackOf } from '../../circuit/circuit.ts';
import { svgOf } from '../../figures/drawing.ts';
import { FIGURES } from '../../figures/figures.ts';
import { pause, type Run } from '../../run/run.ts';
import { vcdChunks } from '../../run/vcdDump.ts';
import { byId, download, notify, onClick, show } from '../dom.ts';
import type { Explorer, PageState } from '../explorer.ts';
import { VIEW_TITLES, VIEWS, type Place } from '../place.ts';
import { searchView } from './searchView.ts';
import { squareView } from './squareView.ts';
import { toggle } from './widgets.ts';

export function viewOf(page: PageState): Content {
  const { view } = page.place;
  const lack = lackOf(page.circuit, view);
  if (lack !== null) return el('p', { id: 'lack' }, lack);
  if (view === 'square') return squareView(page);
  if (view === 'tree') return searchView(page);
  return [
    view === 'waves' && el('button', { id: 'vcd' }, 'Download the whole job as VCD'),
    el('div', { class: 'figure' }, svgOf(FIGURES[view](page.scene, page.heatMap))),
  ];
}

async function saveWaves(run: Run): Promise<void> {
  const parts: Blob[] = [];
  notify('Running the job to its end, and writing the file…');
  while (run.advance() === null) await pause();
  for (const chunk of vcdChunks(run)) {
    parts.push(new Blob([chunk]));
    await pause();
  }
  notify(null);
  download(`${run.circuit.name}.vcd`, parts, 'text/plain');
}

export function mountViews(explorer: Explorer): void {
  let saving: Promise<unknown> | null = null;
  onClick(
    'vcd',
    () => void (explorer.page && (saving ??= saveWaves(explorer.page.run).finally(() => (saving = null)))),
  );
  explorer.onDraw((page) => {
    const { view } = page.place;
    const titleOf = (each: Place['view']): string =>
      each === 'arrays' && !page.circuit.hasArbiters ? 'Machinery' : VIEW_TITLES[each];
    show(
      'tabs',
      VIEWS.map((each) => toggle(`view=${each}`, each === view, titleOf(each))),
    );
    show('view', viewOf(page));
    byId('view').ariaLabel = titleOf(view);
  });
}
