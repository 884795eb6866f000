/** GitHub's Markdown. Whatever a user wrote stays text. */
import { printable, shortened } from './printable.ts';

export function markdownText(text: string): string {
  return printable(shortened(text)).replace(/[\\`*_[\]<>&|~#@$!]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** The titles and then the rows, aligned as Prettier would. */
export function markdownTable(table: readonly (readonly string[])[]): string {
  const [titles, ...rows] = table.map((row) => row.map(markdownText));
  const widths = titles.map((title, column) =>
    Math.max(3, title.length, ...rows.map((row) => row[column].length)),
  );
  return [titles, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}
