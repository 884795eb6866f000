export interface Column {
  readonly title: string;
  /** Numbers go to the right. */
  readonly align: 'left' | 'right';
  /** The least width. A table that is printed as its rows come cannot measure them. */
  readonly width: number;
}

export function left(title: string, width: number = 0): Column {
  return { title, align: 'left', width: Math.max(width, title.length) };
}

export function right(title: string, width: number = 0): Column {
  return { ...left(title, width), align: 'right' };
}

export function formatRow(columns: readonly Column[], cells: readonly string[]): string {
  return columns
    .map(({ align, width }, index) =>
      align === 'left' ? cells[index].padEnd(width) : cells[index].padStart(width),
    )
    .join('  ')
    .trimEnd();
}

export function formatTitles(columns: readonly Column[]): string {
  return formatRow(
    columns,
    columns.map(({ title }) => title),
  );
}

/** The titles and then the rows, each column as wide as it needs. */
export function formatTable(columns: readonly Column[], rows: readonly (readonly string[])[]): string[] {
  const fitted = columns.map((column, index) => ({
    ...column,
    width: Math.max(column.width, ...rows.map((row) => row[index].length)),
  }));
  return [formatTitles(fitted), ...rows.map((row) => formatRow(fitted, row))];
}
