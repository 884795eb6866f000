import { diagram } from '../../machine/chess/diagram.ts';
import { formatFen } from '../../machine/chess/fen.ts';
import type { PositionRecord } from '../../machine/chess/records.ts';
import type { CheckOrProtocol } from './checks.ts';
import type { Verdict } from './cosim.ts';
import { describeOrigin } from './wording.ts';

export interface Difference {
  readonly check: CheckOrProtocol | 'perft' | 'hello';
  readonly message: string;
}

/** How JSON names a position. What is not known is null. */
export interface Identity {
  readonly fen: string;
  readonly id: string | null;
  readonly file: string | null;
  readonly line: number | null;
}

export function identityOf({ position, id, file, line }: PositionRecord): Identity {
  return { fen: formatFen(position), id: id ?? null, file: file ?? null, line: line ?? null };
}

export function differencesOf({ comparisons }: Verdict): Difference[] {
  return comparisons.flatMap(({ check, differences }) => differences.map((message) => ({ check, message })));
}

/** Where the position came from, then, indented, its FEN, its board and each difference. */
export function describeFailure(record: PositionRecord, differences: readonly Difference[]): string[] {
  const body = [
    formatFen(record.position),
    '',
    ...diagram(record.position).split('\n'),
    '',
    ...differences.map(({ check, message }) => `${check.padEnd(6)}  ${message}`),
  ];
  return [describeOrigin(record), ...body.map((line) => line && `  ${line}`)];
}
