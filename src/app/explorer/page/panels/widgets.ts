import { el, type Content } from '../../../../platform/wording/markup.ts';

/** One of a row of buttons, of which one is pressed. `change` is written as in the URL. */
export function toggle(change: string, isPressed: boolean, content: Content): Content {
  return el('button', { type: 'button', 'data-go': change, 'aria-pressed': String(isPressed) }, content);
}

export function options(choices: readonly (readonly [value: string | number, title: string])[]): Content {
  return choices.map(([value, title]) => el('option', { value }, title));
}
