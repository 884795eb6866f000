import { expect } from 'vitest';
import { formatFen } from '../../../src/machine/chess/fen.ts';
import type { Chunks } from '../../../src/machine/chess/lines.ts';
import { type PositionRecord, readRecords } from '../../../src/machine/chess/records.ts';

export async function recordsOf(content: string | Chunks) {
  const records: PositionRecord[] = [];
  for await (const record of readRecords(typeof content === 'string' ? [Buffer.from(content)] : content)) {
    records.push(record);
  }
  return records;
}

export async function fensOf(content: string | Chunks) {
  return (await recordsOf(content)).map(({ position }) => formatFen(position));
}

/** What a rejected read should match. */
export function refusal(line: number, cause: string) {
  return { name: 'NotationError', line, message: expect.stringContaining(cause) };
}
