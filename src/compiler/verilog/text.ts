/** Verilog's small print: literals, ranges, comments and blocks. Lines may be long until `layout.ts` has them. */

/** Up to this width a value is more likely a number than a pattern of bits. */
const WIDEST_DECIMAL = 24;
/** Tools limit the length of a token, and so do readers. */
const WIDEST_LITERAL = 256;
/** What fits on a line at any usual depth. */
export const SHORT_LINE = 96;

export const INDENT = '  ';

export function literal(value: bigint, width: number): string {
  if (value < 0n) return `-${literal(-value, width)}`;
  if (width === 1) return `1'b${value}`;
  if (width <= WIDEST_DECIMAL || (value < 10n && width <= WIDEST_LITERAL)) return `${width}'d${value}`;
  if (width <= WIDEST_LITERAL) return `${width}'h${value.toString(16).padStart(Math.ceil(width / 4), '0')}`;
  const pieces: string[] = [];
  for (let low = 0; low < width; low += WIDEST_LITERAL) {
    const size = Math.min(WIDEST_LITERAL, width - low);
    pieces.push(literal(BigInt.asUintN(size, value >> BigInt(low)), size));
  }
  return `{${pieces.reverse().join(', ')}}`;
}

/** A value of `width` bits, written as wide as the `slot` that holds it. */
export function paddedLiteral(value: bigint, width: number, slot: number): string {
  return width <= WIDEST_DECIMAL && slot > 1 && value >= 0n ? `${slot}'d${value}` : literal(value, slot);
}

/** A declaration's range, with its trailing blank. */
export function range(width: number): string {
  return width === 1 ? '' : `[${width - 1}:0] `;
}

export function partOf(name: string, nameWidth: number, low: number, width: number): string {
  if (width === nameWidth) return name;
  return width === 1 ? `${name}[${low}]` : `${name}[${low + width - 1}:${low}]`;
}

/** `width` bits from a computed place up. */
export function partFrom(name: string, start: string, width: number): string {
  return width === 1 ? `${name}[${start}]` : `${name}[${start} +: ${width}]`;
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => (line === '' ? line : INDENT + line));
}

/** `head` and its statements: on one line if there is just a short one, or else between `begin` and `end`. */
export function block(head: string, body: readonly string[]): string[] {
  const line = `${head} ${body[0]}`;
  const isShort = body.length === 1 && line.length <= SHORT_LINE && !/^if |\n|; /.test(body[0]);
  return isShort ? [line] : [`${head} begin`, ...indent(body), 'end'];
}

/** Like `block`, but one `if` with its `else`s needs no `begin`. For a head that no `else` can follow. */
export function governed(head: string, body: readonly string[]): string[] {
  const isOneIf = body[0].startsWith('if ') && body.slice(1).every((line) => /^( |end\b|else )/.test(line));
  return isOneIf ? [head, ...indent(body)] : block(head, body);
}

/** Joins an `if` to its `else`. */
export function withElse(first: readonly string[], second: readonly string[]): string[] {
  if (first.at(-1) !== 'end' || second.length === 0) return [...first, ...second];
  return [...first.slice(0, -1), `end ${second[0]}`, ...second.slice(1)];
}

/** Short items side by side: as many to a row as fit, to a power of two. */
export function inRows(items: readonly string[]): string[] {
  const longest = items.reduce((most, item) => Math.max(most, item.length), 0);
  const count = 2 ** Math.max(0, Math.floor(Math.log2((SHORT_LINE + 8) / (longest + 1))));
  return Array.from({ length: Math.ceil(items.length / count) }, (_, row) =>
    items.slice(row * count, (row + 1) * count).join(' '),
  );
}

/** Declarations, of which neighbours of one type share a line. */
export function declarations(each: readonly { type: string; name: string; doc?: string }[]): string[] {
  const lines: string[] = [];
  each.forEach(({ type, name, doc }, index) => {
    const joined = `${lines.at(-1)?.slice(0, -1)}, ${name};`;
    const fits = each[index - 1]?.type === type && doc === undefined && joined.length <= SHORT_LINE;
    if (fits && !type.includes('(*')) lines[lines.length - 1] = joined;
    else lines.push(...comment(doc), `${type}${name};`);
  });
  return lines;
}

/** Short statements, as many to a line as fit. */
export function filled(statements: readonly string[]): string[] {
  const lines: string[] = [];
  for (const statement of statements) {
    const joined = `${lines.at(-1)} ${statement}`;
    if (lines.length > 0 && joined.length <= SHORT_LINE) lines[lines.length - 1] = joined;
    else lines.push(statement);
  }
  return lines;
}

export function commaSeparated(entries: readonly (readonly string[])[]): string[] {
  return entries.flatMap((lines, index) =>
    index === entries.length - 1 ? lines : [...lines.slice(0, -1), `${lines.at(-1)},`],
  );
}

function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[^ -~]|[\\`]/g, (character) => (character === '`' ? "'" : '?'))
    .trim();
}

/** Any text as a comment that stays one. */
export function comment(text: string | undefined): string[] {
  return text === undefined ? [] : [`// ${plain(text)}`];
}

/** Any text as a string that stays one, in an attribute too. */
export function quoted(text: string): string {
  return `"${plain(text).replaceAll('"', "'").replaceAll('*)', '* )')}"`;
}

/** Joins the sections that have lines with one blank line each. */
export function paragraphs(sections: readonly (readonly string[])[]): string[] {
  return sections
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index ? ['', ...lines] : lines));
}
