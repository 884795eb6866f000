/** The summary of a run in GitHub's Markdown. Whatever a user wrote stays text. */
import { printable } from '../../../machine/chess/notationError.ts';
import { shortened } from './junit.ts';

export interface Summary {
  readonly title: string;
  readonly verdict: string;
  /** The titles, then the rows. */
  readonly table: readonly (readonly string[])[];
  /** Each is shown in a fixed-width font under its heading. */
  readonly sections: readonly { readonly heading: string; readonly lines: readonly string[] }[];
}

function plain(text: string): string {
  return printable(shortened(text)).replace(/[\\`*_[\]<>&|~#@$!]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function fenced(lines: readonly string[]): string[] {
  const runs = lines.flatMap((line) => line.match(/`+/g) ?? []);
  const fence = '`'.repeat(runs.reduce((longest, { length }) => Math.max(longest, length + 1), 3));
  return [`${fence}text`, ...lines.map(printable), fence];
}

export function markdownOf({ title, verdict, table: [titles, ...rows], sections }: Summary): string {
  const row = (cells: readonly string[]): string => `| ${cells.map(plain).join(' | ')} |`;
  const blocks = [
    [`## ${plain(title)}`],
    [`**${plain(verdict)}**`],
    rows.length > 0 ? [titles, titles.map(() => '---'), ...rows].map(row) : [],
    ...sections.map(({ heading, lines }) => [`### ${plain(heading)}`, '', ...fenced(lines)]),
  ];
  return `${blocks
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}
