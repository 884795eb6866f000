import { diagram } from '../../machine/chess/diagram.ts';
import { formatFen } from '../../machine/chess/fen.ts';
import type { Position } from '../../machine/chess/position.ts';
import { describeOrigin, type PositionRecord } from '../../machine/chess/records.ts';
import type { CheckOrProtocol } from './checks.ts';
import type { Verdict } from './cosim.ts';

export interface Difference {
  readonly check: CheckOrProtocol | 'hello' | 'board';
  readonly message: string;
}

/** A position, or a protocol exercise, which has only an id. */
export type Failed = Partial<PositionRecord>;

/** How JSON names a position. What is not known is null. */
export interface Identity {
  readonly fen: string;
  readonly id: string | null;
  readonly file: string | null;
  readonly line: number | null;
}

function originOf({ id, file, line }: Failed): Omit<Identity, 'fen'> {
  return { id: id ?? null, file: file ?? null, line: line ?? null };
}

export function identityOf(record: PositionRecord): Identity {
  return { fen: formatFen(record.position), ...originOf(record) };
}

export function identityOfFailed(failed: Failed): Omit<Identity, 'fen'> & { readonly fen: string | null } {
  return { fen: failed.position ? formatFen(failed.position) : null, ...originOf(failed) };
}

export function differencesOf({ comparisons }: Verdict): Difference[] {
  return comparisons.flatMap(({ check, differences }) => differences.map((message) => ({ check, message })));
}

export function describeDifference({ check, message }: Difference): string {
  return `${check.padEnd(6)}  ${message}`;
}

/** A position's FEN and its board, with a blank line after each. */
export function describePosition(position: Position): string[] {
  return [formatFen(position), '', ...diagram(position).split('\n'), ''];
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** Where the position came from, then, indented, its FEN, its board and each difference. */
export function describeFailure(record: Failed, differences: readonly Difference[]): string[] {
  const board = record.position ? describePosition(record.position) : [];
  return [describeOrigin(record), ...indented([...board, ...differences.map(describeDifference)])];
}
