/** What a verdict on Verilog is about. Every report says so, since a PASS on the wrong files is worth nothing. */
import type { Rtl, SavedRtl } from '../../../host/device/rtl.ts';
import type { Property } from '../../../host/verify/reports/junit.ts';
import { printable } from '../../../platform/wording/printable.ts';
import type { Terminal } from './terminal.ts';

export interface CheckedVerilog {
  readonly top: string;
  /** Their paths, or only their names if they were compiled from the design for this run. */
  readonly files: readonly string[];
  /** Verilog in the folder or in a list that is no part of the top module. */
  readonly uncheckedFiles: readonly string[];
}

const LABEL_WIDTH = 11;
const LINE_WIDTH = 110;

export function checkedOf(rtl: Rtl | SavedRtl): CheckedVerilog {
  if (!('paths' in rtl)) return { top: rtl.top, files: Object.keys(rtl.files), uncheckedFiles: [] };
  return { top: rtl.top, files: rtl.paths, uncheckedFiles: rtl.unchecked.map(({ path }) => path) };
}

export function warnOfUnchecked({ unchecked }: SavedRtl, terminal: Terminal): void {
  for (const { path, cause } of unchecked) terminal.warn(`${printable(path)} is not checked: ${cause}.`);
}

function labelled(label: string, words: readonly string[]): string[] {
  const lines: string[] = [];
  for (const word of words.map(printable)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < LINE_WIDTH) lines[lines.length - 1] += ` ${word}`;
    else lines.push((last === undefined ? label : '').padEnd(LABEL_WIDTH) + word);
  }
  return lines;
}

export function describeChecked(checked: CheckedVerilog | null): string[] {
  if (!checked) return [];
  const { top, files, uncheckedFiles } = checked;
  return [
    ...labelled('Top:', [top]),
    ...labelled('Verilog:', files),
    ...labelled('Unchecked:', uncheckedFiles),
  ];
}

/** For a JUnit report. */
export function propertiesOf(checked: CheckedVerilog | null): Property[] {
  if (!checked) return [];
  return [
    ['top', checked.top],
    ...checked.files.map((file) => ['file', file] as const),
    ...checked.uncheckedFiles.map((file) => ['uncheckedFile', file] as const),
  ];
}
