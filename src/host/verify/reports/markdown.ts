/** The summary of a run in GitHub's Markdown. Whatever a user wrote stays text. */
import { markdownTable, markdownText } from '../../../platform/wording/markdown.ts';
import { printable } from '../../../platform/wording/printable.ts';

export interface Summary {
  readonly title: string;
  readonly verdict: string;
  /** The titles, then the rows. */
  readonly table: readonly (readonly string[])[];
  /** Each is shown in a fixed-width font under its heading. */
  readonly sections: readonly { readonly heading: string; readonly lines: readonly string[] }[];
}

function fenced(lines: readonly string[]): string[] {
  const runs = lines.flatMap((line) => line.match(/`+/g) ?? []);
  const fence = '`'.repeat(runs.reduce((longest, { length }) => Math.max(longest, length + 1), 3));
  return [`${fence}text`, ...lines.map(printable), fence];
}

export function markdownOf({ title, verdict, table, sections }: Summary): string {
  const blocks = [
    `## ${markdownText(title)}`,
    `**${markdownText(verdict)}**`,
    ...(table.length > 1 ? [markdownTable(table)] : []),
    ...sections.flatMap(({ heading, lines }) => [`### ${markdownText(heading)}`, fenced(lines).join('\n')]),
  ];
  return `${blocks.join('\n\n')}\n`;
}
