/** How reports write counts. */
const grouping = new Intl.NumberFormat('en-US');

export function grouped(count: number): string {
  return Number.isNaN(count) ? 'uncounted' : grouping.format(count);
}

/** `1 node`, `2,000 nodes`. */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

export function signed(value: number): string {
  return value > 0 ? `+${value}` : String(value);
}
