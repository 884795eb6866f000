/** Writes XBoard's features and thinking output. */
import type { Position, UciMove } from '../../../../machine/chess/position.ts';
import { outlookOf } from '../../../../machine/protocol/scores.ts';
import { printable } from '../../../../platform/wording/printable.ts';
import type { EngineOption, Variation } from '../../engine.ts';
import { inSan } from '../scoresheet.ts';

const FEATURES = [
  'ping=1 setboard=1 playother=1 usermove=1 san=0 time=1 draw=1 colors=0 variants="normal"',
  'sigint=0 sigterm=1 reuse=1 analyze=1 exclude=1 memory=1 smp=1 nps=0',
];
/** The protocol sets these with `memory`, `cores` and `hard`. */
const BUILT_IN_OPTIONS = ['Hash', 'Threads', 'Ponder'];
const MATE_BASE = 100_000;
const BOUND_MARKS = { exact: '', lower: '!', upper: '?' } as const;

/** The protocol has no way to escape a quotation mark. */
function quoted(text: string): string {
  return `"${printable(text).replaceAll('"', "'")}"`;
}

function detailsOf(option: EngineOption): string {
  switch (option.type) {
    case 'button':
      return '';
    case 'check':
      return ` ${Number(option.default)}`;
    case 'spin':
      return ` ${option.default} ${option.min} ${option.max}`;
    case 'combo':
      return ` ${option.choices.map((choice) => (choice === option.default ? `*${choice}` : choice)).join(' /// ')}`;
    case 'string':
    case 'file':
      return ` ${option.default}`;
  }
}

/** Names go without their blanks, at which python-chess would cut them. The engine takes either form. */
export function featureLines(name: string, options: readonly EngineOption[]): string[] {
  const own = options
    .filter((option) => !BUILT_IN_OPTIONS.includes(option.name))
    .map(
      (option) =>
        `option=${quoted(`${option.name.replaceAll(' ', '')} -${option.type}${detailsOf(option)}`)}`,
    );
  return [`myname=${quoted(name)}`, ...FEATURES, ...own].map((features) => `feature ${features}`);
}

function centiseconds(milliseconds: number): number {
  return Math.round(milliseconds / 10);
}

/** `expected` is the opponent's move that is being pondered, if any, which comes first. */
export function thinkingLine(position: Position, expected: readonly UciMove[], variation: Variation): string {
  const { depth, elapsedMs, nodes, moves, bound } = variation;
  const { score, mate } = outlookOf(variation.score);
  const shown = mate === null ? (score ?? 0) : mate > 0 ? MATE_BASE + mate : mate - MATE_BASE;
  const line = inSan(position, [...expected, ...moves]).join(' ');
  return `${depth} ${shown} ${centiseconds(elapsedMs)} ${nodes} ${line}${BOUND_MARKS[bound]}`;
}

/** Of the last line found. Its root move is done, so none is said to be left. */
export function statusLine(best: Variation | undefined, rootMoves: number): string {
  const { elapsedMs = 0, nodes = 0, depth = 0 } = best ?? {};
  return `stat01: ${centiseconds(elapsedMs)} ${nodes} ${depth} 0 ${rootMoves}`;
}
