/** Verilog's small print: literals, ranges, comments and line breaks. */

const LINE_LENGTH = 110;
const WIDEST_DECIMAL = 16;

export const INDENT = '  ';

export function literal(value: bigint, width: number): string {
  if (width === 1) return `1'b${value}`;
  return width <= WIDEST_DECIMAL ? `${width}'d${value}` : `${width}'h${value.toString(16)}`;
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

/** Breaks a long statement at its blanks, and at the newlines that it holds. */
export function statement(text: string): string[] {
  const [first, ...rest] = text.split('\n').flatMap((line) => fill(line, LINE_LENGTH - 8));
  return [first, ...indent(indent(rest))];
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
