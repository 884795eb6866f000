/** The top of the page: the mode, the design and the job. */
import { byId, onChoice, show } from '../dom.ts';
import { PLAYING_DEPTH, type Explorer } from '../explorer.ts';
import { MAX_DEPTH, MODES, type Place } from '../place.ts';
import { options } from './widgets.ts';

const DEPTHS = Array.from({ length: MAX_DEPTH }, (_, index) => index + 1);

export function mountHeader(explorer: Explorer, enter: Readonly<Record<Place['mode'], () => void>>): void {
  const killers = byId<HTMLInputElement>('killers');
  show('design', options(explorer.library.designs.map((name) => [name, name])));
  const searches = DEPTHS.map((depth) => [depth, `Search to depth ${depth}`] as const);
  for (const mode of MODES)
    byId(`mode-${mode}`).addEventListener('click', () => explorer.place.mode !== mode && enter[mode]());
  onChoice('design', (design) => {
    explorer.go({ design, cycle: 0, array: null }, true);
    if (explorer.place.mode === 'lessons') enter.lessons();
  });
  onChoice('job', (depth) => explorer.go({ depth: depth === '' ? null : Number(depth), cycle: 0 }, true));
  killers.addEventListener('change', () => explorer.go({ killers: killers.checked }));

  explorer.onGo(({ mode, design, depth, killers: hasKillers }) => {
    for (const each of MODES) {
      byId(`mode-${each}`).ariaPressed = String(each === mode);
      byId(`${each}-strip`).hidden = each !== mode;
    }
    const isGame = mode === 'play';
    show('job', options(isGame ? searches : [['', 'List the moves'], [0, 'Quiescence only'], ...searches]));
    byId<HTMLSelectElement>('job').value = String(isGame ? depth || PLAYING_DEPTH : (depth ?? ''));
    byId<HTMLSelectElement>('design').value = design;
    killers.checked = hasKillers;
  });
  explorer.onDraw(({ circuit, place }) => {
    for (const id of ['job', 'mode-play', 'play-from-here']) {
      byId<HTMLButtonElement>(id).disabled = circuit.nodeLimit === 0;
      byId(id).title = circuit.nodeLimit === 0 ? `${circuit.name} only lists moves` : '';
    }
    killers.disabled = !circuit.hasKillers;
    killers.checked = place.killers && circuit.hasKillers;
  });
}
