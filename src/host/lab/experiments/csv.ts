import type { Column, Row } from './experiment.ts';

const MAX_DECIMALS = 4;

function field(value: Row[string]): string {
  if (typeof value !== 'string') return value === null ? '' : String(Number(value.toFixed(MAX_DECIMALS)));
  // A spreadsheet would run text that starts like a formula.
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function formatCsv(columns: readonly Column[], rows: readonly Row[]): string {
  const keys = columns.map(({ key }) => key);
  const lines = [keys, ...rows.map((row) => keys.map((key) => row[key] ?? null))];
  return lines.map((values) => `${values.map(field).join(',')}\n`).join('');
}
