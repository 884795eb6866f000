import { textOf, type Content } from '../../../platform/wording/markup.ts';

export function byId<Kind extends Element = HTMLElement>(id: string): Kind {
  const element = document.querySelector<Kind>(`#${id}`);
  if (element === null) throw new Error(`The page has no element ${id}.`);
  return element;
}

const shown = new Map<string, string>();

/** Replaces what an element holds, if that has changed, and keeps the keyboard's focus in its place. */
export function show(id: string, content: Content): void {
  const text = textOf(content);
  if (shown.get(id) === text) return;
  shown.set(id, text);
  const region = byId(id);
  const stops = (): Element[] => [...region.querySelectorAll('button, input, select, [tabindex]')];
  const focused = stops().findIndex((stop) => stop === document.activeElement);
  region.innerHTML = text;
  if (focused < 0) return;
  const successor = stops().at(focused) ?? stops().at(-1);
  if (successor instanceof HTMLElement || successor instanceof SVGElement)
    successor.focus({ preventScroll: true });
}

/** A message that floats over the page, and so moves nothing. A click dismisses it. */
export function notify(message: string | null): void {
  show('notice', message);
}

/** The element may come and go. */
export function onClick(id: string, handle: () => void): void {
  addEventListener(
    'click',
    ({ target }) => target instanceof Element && target.closest(`#${id}`) && handle(),
  );
}

export function onChoice(id: string, handle: (value: string) => void): void {
  const select = byId<HTMLSelectElement>(id);
  select.addEventListener('change', () => handle(select.value));
}

export function onSubmit(id: string, handle: () => void): void {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    handle();
  });
}

export function download(name: string, parts: BlobPart[], type: string): void {
  const link = Object.assign(document.createElement('a'), { download: name });
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
