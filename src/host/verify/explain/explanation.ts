/** What is found out about a mismatch, as `--json` gives it, and as a reader sees it. */
import { parseFen } from '../../../machine/chess/fen.ts';
import type { UciMove } from '../../../machine/chess/position.ts';
import { counted, grouped } from '../../../platform/wording/numbers.ts';
import { printable } from '../../../platform/wording/printable.ts';
import { describeDifference, describePosition, type Difference, indented } from '../failure.ts';

/** The node in which the two searches first do different things. */
export interface Divergence {
  /** Its place among the nodes entered; the root is 1. */
  readonly node: number;
  readonly cycle: number;
  readonly moves: readonly UciMove[];
  readonly san: readonly string[];
  readonly fen: string;
  readonly depth: number;
  readonly alpha: number;
  readonly beta: number;
  /** What each does next. */
  readonly core: string;
  readonly model: string;
  /** In the board, the evaluation and the moves of that node. */
  readonly differences: readonly Difference[];
}

export interface StuckFsm {
  readonly machine: string;
  /** More than one if it goes round in a loop. */
  readonly states: readonly string[];
  readonly source: string | null;
}

export interface Shrunk {
  readonly fen: string;
  readonly pieces: number;
  readonly differences: readonly Difference[];
}

export interface Waveform {
  readonly file: string;
  readonly firstCycle: number;
  readonly lastCycle: number;
}

/** What does not apply is null. A note says why something that applies could not be had. */
export interface Explanation {
  /** The name is that of the JSON key. */
  readonly parting: Divergence | null;
  readonly stuck: readonly StuckFsm[] | null;
  readonly shrunk: Shrunk | null;
  readonly waveform: Waveform | null;
  readonly notes: readonly string[];
  readonly command: string;
}

function describeDivergence(divergence: Divergence): string[] {
  const { node, cycle, san, depth, alpha, beta } = divergence;
  const place = san.length === 0 ? 'the root' : `node ${grouped(node)}, after ${san.join(' ')}`;
  return [
    `The searches part in cycle ${grouped(cycle)}, at ${place} (depth ${depth}, window ${alpha} to ${beta}):`,
    ...indented([
      ...describePosition(parseFen(divergence.fen)),
      `core    ${divergence.core}`,
      `model   ${divergence.model}`,
      ...divergence.differences.map(describeDifference),
    ]),
  ];
}

function describeStuck(machines: readonly StuckFsm[]): string[] {
  const lines = machines.map(({ machine, states, source }) => {
    const doing =
      states.length > 1 ? `goes round ${states.join(', ')}` : `stays in ${states[0] ?? 'no known state'}`;
    return `${machine} ${doing}${source ? `  (${source})` : ''}`;
  });
  return ['When the core was stopped:', ...indented(lines)];
}

function describeShrunk({ fen, pieces, differences }: Shrunk): string[] {
  const body = [...describePosition(parseFen(fen)), ...differences.map(describeDifference)];
  return [`It still fails with ${counted(pieces, 'piece')}:`, ...indented(body)];
}

export function describeExplanation({
  parting,
  stuck,
  shrunk,
  waveform,
  notes,
  command,
}: Explanation): string[] {
  const cycles = waveform && `cycles ${grouped(waveform.firstCycle)} to ${grouped(waveform.lastCycle)}`;
  const paragraphs = [
    parting && describeDivergence(parting),
    stuck && describeStuck(stuck),
    shrunk && describeShrunk(shrunk),
    [
      ...notes.map((note) => `Note:       ${note}`),
      ...(waveform ? [`Waveform:   ${printable(waveform.file)} (${cycles})`] : []),
      `Reproduce:  ${command}`,
    ],
  ];
  return paragraphs.flatMap((lines) => (lines ? ['', ...lines] : [])).slice(1);
}
