/** Breaks long lines, once their indentation is known. */
import { INDENT } from './text.ts';

export const LINE_LENGTH = 110;
const CONTINUATION = INDENT + INDENT;

/** Tools obey a comment that starts with one of these words. */
const DIRECTIVE = /^(?=verilator|synopsys|synthesis|pragma|cadence|ambit|coverage_)/i;

function commentLines(text: string, length: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + word.length < length - '// - '.length) lines[last] += ` ${word}`;
    else lines.push(word);
  }
  return lines.map((line) => `// ${line.replace(DIRECTIVE, '- ')}`);
}

const NESTING: Readonly<Record<string, number>> = { '(': 1, '{': 1, '[': 3, ')': -1, '}': -1, ']': -3 };

/** How bad a break at this blank is, apart from its depth: best after a comma, then before an operator. */
function awkwardness(text: string, blank: number): number {
  if (text[blank - 1] === ',') return 0;
  return /^([&|^+*?:<-]|[=!>]=) /.test(text.slice(blank + 1, blank + 4)) ? 1 : 5;
}

/** Cuts a line at the blanks that are least deep in brackets, so that operands stay whole. */
function codeLines(code: string, length: number): string[] {
  // A string is never broken.
  const text = code.replace(/"(?:[^"\\]|\\.)*"/g, (string) => '"'.repeat(string.length));
  const lines: string[] = [];
  let start = 0;
  while (text.length - start > length) {
    let best = { at: text.indexOf(' ', start + length), cost: Infinity };
    for (let at = start, depth = 0; at <= start + length; at++) {
      depth += NESTING[text[at]] ?? 0;
      if (text[at] !== ' ') continue;
      const cost = 2 * depth + awkwardness(text, at) + (at < start + length / 3 ? length : 0);
      if (cost <= best.cost) best = { at, cost };
    }
    if (best.at < 0) break;
    lines.push(code.slice(start, best.at));
    start = best.at + 1;
  }
  return [...lines, code.slice(start)];
}

/** A line also breaks at each newline that it holds. */
export function layOut(lines: readonly string[]): string[] {
  return lines.flatMap((line) => {
    if (line.length <= LINE_LENGTH && !/\n|\/\//.test(line)) return line;
    const text = line.trimStart();
    const margin = line.slice(0, line.length - text.length);
    const room = LINE_LENGTH - margin.length;
    if (text.startsWith('// '))
      return commentLines(text.slice('// '.length), room).map((each) => margin + each);
    return text
      .split('\n')
      .flatMap((part) => codeLines(part, room - CONTINUATION.length))
      .map((part, index) => margin + (index > 0 ? CONTINUATION : '') + part);
  });
}
