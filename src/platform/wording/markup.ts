/** HTML, SVG and XML as text. A string is always escaped, so nothing that a user wrote can become markup. */
import { printable } from './printable.ts';

export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | null | false | readonly Content[];
export type Attributes = Readonly<Record<string, string | number | boolean | null | undefined>>;

/** XML has no way to write most control characters, half a surrogate pair, or the last two code points. */
function escaped(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n]/gu, printable)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function textOf(content: Content): string {
  if (content === null || content === false) return '';
  if (content instanceof Markup) return content.text;
  return typeof content === 'object' ? content.map(textOf).join('') : escaped(String(content));
}

/** An attribute that is false, null or undefined is left out. */
export function el(tag: string, attributes: Attributes = {}, ...content: readonly Content[]): Markup {
  let text = `<${tag}`;
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    const shown = typeof value === 'number' ? Math.round(value * 100) / 100 : value;
    text += ` ${name}="${shown === true ? '' : escaped(String(shown))}"`;
  }
  return new Markup(`${text}>${textOf(content)}</${tag}>`);
}

/** An element with each of its children on a line of its own. */
export function block(tag: string, attributes: Attributes, children: readonly Content[]): Markup {
  return el(
    tag,
    attributes,
    '\n',
    children.flatMap((child) => (child === null || child === false ? [] : [child, '\n'])),
  );
}
