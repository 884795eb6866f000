/** The top of the page: the mode, the design and the job. */
import { byId, onChoice, onClick, show } from '../dom.ts';
import { PLAYING_DEPTH, type Explorer } from '../explorer.ts';
import { MAX_DEPTH, MODES, type Place } from '../place.ts';
import { options } from './widgets.ts';

const DEPTHS = Array.from({ length: MAX_DEPTH }, (_, index) => index + 1);

export function mountHeader(
  explorer: Explorer,
  enter: Readonly<Record<Place['mode'], () => void>>,
  chooseDesign: (design: string) => void,
): void {
  const [killers, job] = [byId<HTMLInputElement>('killers'), byId<HTMLSelectElement>('job')];
  const searches = DEPTHS.map((depth) => [depth, `Search to depth ${depth}`] as const);
  for (const mode of MODES) onClick(`mode-${mode}`, () => explorer.place.mode !== mode && enter[mode]());
  onChoice('design', chooseDesign);
  onChoice('job', (depth) => explorer.go({ depth: depth === '' ? null : Number(depth), cycle: 0 }, true));
  killers.addEventListener('change', () => explorer.go({ killers: killers.checked }));

  const showJob = ({ mode, depth }: Place, canSearch: boolean): void => {
    const isGame = mode === 'play' && canSearch;
    show('job', options(isGame ? searches : [['', 'List the moves'], [0, 'Quiescence only'], ...searches]));
    job.value = canSearch ? String(isGame ? depth || PLAYING_DEPTH : (depth ?? '')) : '';
    job.disabled = !canSearch;
  };
  explorer.onGo((place) => {
    document.body.dataset.mode = place.mode;
    for (const each of MODES) {
      byId(`mode-${each}`).ariaPressed = String(each === place.mode);
      byId(`${each}-strip`).hidden = each !== place.mode;
    }
    show('design', options(explorer.library.designs.map((name) => [name, name])));
    byId<HTMLSelectElement>('design').value = place.design;
    showJob(place, true);
    killers.checked = place.killers;
  });
  explorer.onDraw(({ circuit, place }) => {
    if (circuit.nodeLimit === 0) showJob(place, false);
    job.title = circuit.nodeLimit === 0 ? `${circuit.name} only lists moves` : '';
    killers.disabled = !circuit.hasKillers;
    killers.checked = place.killers && circuit.hasKillers;
  });
}
