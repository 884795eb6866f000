/** Verilog's small print: literals, ranges, comments and line breaks. */

const LINE_LENGTH = 110;
const WIDEST_DECIMAL = 16;
/** Tools limit the length of a token, and so do readers. */
const WIDEST_LITERAL = 256;

export const INDENT = '  ';

export function literal(value: bigint, width: number): string {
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

/** A declaration's range, with its trailing blank. */
export function range(width: number): string {
  return width === 1 ? '' : `[${width - 1}:0] `;
}

export function partOf(name: string, nameWidth: number, low: number, width: number): string {
  if (width === nameWidth) return name;
  return width === 1 ? `${name}[${low}]` : `${name}[${low + width - 1}:${low}]`;
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => (line === '' ? line : INDENT + line));
}

function fill(text: string, length: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + word.length < length) lines[last] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

const NESTING: Readonly<Record<string, number>> = { '(': 1, '{': 1, '[': 1, ')': -1, '}': -1, ']': -1 };

/** How bad a break at this blank is, apart from its depth: best after a comma, then before an operator. */
function awkwardness(text: string, blank: number): number {
  if (text[blank - 1] === ',') return 0;
  return '&|^+-*?:'.includes(text[blank + 1]) && text[blank + 2] === ' ' ? 1 : 5;
}

/** Cuts a line at the blanks that are least deep in brackets, so that operands stay whole. */
function breakLine(text: string, length: number): string[] {
  const lines: string[] = [];
  let start = 0;
  while (text.length - start > length) {
    let best = { at: text.indexOf(' ', start + length), cost: Infinity };
    for (let at = start, depth = 0; at <= start + length; at++) {
      depth += NESTING[text[at]] ?? 0;
      if (text[at] !== ' ' || at < start + length / 3) continue;
      const cost = 2 * depth + awkwardness(text, at);
      if (cost <= best.cost) best = { at, cost };
    }
    if (best.at < 0) break;
    lines.push(text.slice(start, best.at));
    start = best.at + 1;
  }
  return [...lines, text.slice(start)];
}

/** Breaks a long statement at its blanks, and at the newlines that it holds. */
export function statement(text: string): string[] {
  const [first, ...rest] = text.split('\n').flatMap((line) => breakLine(line, LINE_LENGTH - 8));
  return [first, ...indent(indent(rest))];
}

export function commaSeparated(entries: readonly (readonly string[])[]): string[] {
  return entries.flatMap((lines, index) =>
    index === entries.length - 1 ? lines : [...lines.slice(0, -1), `${lines.at(-1)},`],
  );
}

/** Tools obey a comment that starts with one of these words. */
const DIRECTIVE = /^(?=verilator|synopsys|synthesis|pragma|cadence|ambit|coverage_)/i;

/** Any text as comment lines that stay comments. */
export function comment(text: string | undefined): string[] {
  if (text === undefined) return [];
  const plain = text
    .replace(/\s+/g, ' ')
    .replace(/[^ -~]|[\\`]/g, (character) => (character === '`' ? "'" : '?'))
    .trim();
  return fill(plain, LINE_LENGTH - 5).map((line) => `// ${line.replace(DIRECTIVE, '- ')}`);
}

/** Joins the sections that have lines with one blank line each. */
export function paragraphs(sections: readonly (readonly string[])[]): string[] {
  return sections
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index ? ['', ...lines] : lines));
}
