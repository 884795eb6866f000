/** Tables that keep a Markdown page up to date. */
import { existsSync, readFileSync } from 'node:fs';
import { printable } from '../../../machine/chess/notationError.ts';
import { InputError } from '../../../platform/errors.ts';
import { describeSystemError, writeWholeFile } from '../../../platform/files.ts';

export function markdownTable(table: readonly (readonly string[])[]): string {
  const [titles, ...rows] = table.map((row) => row.map((cell) => cell.replace(/[\\|<*`[]/g, '\\$&')));
  const widths = titles.map((title, column) =>
    Math.max(3, title.length, ...rows.map((row) => row[column].length)),
  );
  return [titles, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

/** The part of a page between the comments `name` and `/name`. */
export class MarkdownSection {
  private readonly opening: string;
  private readonly closing: string;

  /** Refuses at once a page that has no such part, so that no work is lost and nothing is overwritten. */
  constructor(
    private readonly file: string,
    name: string,
  ) {
    [this.opening, this.closing] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
    this.surroundings();
  }

  write(blocks: readonly string[]): void {
    const [before, after] = this.surroundings();
    writeWholeFile(this.file, before + [this.opening, ...blocks, this.closing].join('\n\n') + after);
  }

  private surroundings(): [before: string, after: string] {
    const { file, opening, closing } = this;
    if (!existsSync(file)) return ['', '\n'];
    let text: string;
    try {
      text = readFileSync(file, 'utf8');
    } catch (cause) {
      throw new InputError(`Cannot read ${printable(file)}: ${describeSystemError(cause)}.`, { cause });
    }
    const start = text.indexOf(opening);
    const end = text.indexOf(closing, start);
    if (start >= 0 && end >= 0) return [text.slice(0, start), text.slice(end + closing.length)];
    throw new InputError(
      `${printable(file)} has no ${opening} and ${closing} to write between. Add them, or name a new file.`,
    );
  }
}
