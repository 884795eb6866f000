/** The tabs beside the board, and the downloads. */
import { el, type Content } from '../../../../platform/wording/markup.ts';
import { canShow } from '../../circuit/circuit.ts';
import { svgOf } from '../../figures/drawing.ts';
import { FIGURES } from '../../figures/figures.ts';
import { pause, type Run } from '../../run/run.ts';
import { vcdChunks } from '../../run/vcdDump.ts';
import { byId, download, onClick, show } from '../dom.ts';
import type { Explorer, PageState } from '../explorer.ts';
import { VIEWS, type Place } from '../place.ts';
import { searchView } from './searchView.ts';
import { squareView } from './squareView.ts';
import { toggle } from './widgets.ts';

const TITLES: Readonly<Record<Place['view'], string>> = {
  arrays: 'Arrays',
  comparators: 'Arbiter',
  adders: 'Adders',
  fsm: 'FSM',
  tree: 'Search',
  waves: 'Waves',
  square: 'Square',
};

function contentOf(page: PageState): Content {
  const { view } = page.place;
  if (view === 'square') return squareView(page);
  if (view === 'tree') return searchView(page);
  return el('div', { class: 'figure' }, svgOf(FIGURES[view](page.scene, page.heatMap)));
}

async function saveWaves(run: Run): Promise<void> {
  const button = byId<HTMLButtonElement>('vcd');
  const parts: Blob[] = [];
  button.disabled = true;
  for (const chunk of vcdChunks(run)) {
    parts.push(new Blob([chunk]));
    await pause();
  }
  button.disabled = false;
  download(`${run.circuit.name}.vcd`, parts, 'text/plain');
}

export function mountViews(explorer: Explorer): void {
  onClick('vcd', () => void (explorer.page && saveWaves(explorer.page.run)));
  explorer.onDraw((page) => {
    const { view } = page.place;
    const titleOf = (each: Place['view']): string =>
      each === 'arrays' && !page.circuit.hasArbiters ? 'Machinery' : TITLES[each];
    show(
      'tabs',
      VIEWS.filter((each) => canShow(page.circuit, each)).map((each) =>
        toggle(`view=${each}`, each === view, titleOf(each)),
      ),
    );
    show('view', contentOf(page));
    byId('view').ariaLabel = titleOf(view);
    byId('vcd').hidden = view !== 'waves';
  });
}
