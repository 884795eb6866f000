import { readRtl, type SavedRtl, type TopKind } from '../../host/device/rtl/readRtl.ts';
import { InputError } from '../../platform/errors.ts';
import type { VerilogFlags } from './generatorFlags.ts';
import { warnOfUnchecked } from './output/checkedVerilog.ts';
import type { Terminal } from './output/terminal.ts';

/** A macro with no value is 1, as for a C compiler. */
function parseDefine(text: string): [name: string, value: string] {
  const [name, ...value] = text.split('=');
  return [name, value.length > 0 ? value.join('=') : '1'];
}

/** The Verilog that the flags name. */
export function ownVerilog(
  { rtl, top, filelist, define = [] }: VerilogFlags,
  terminal: Terminal,
  kind?: TopKind,
): SavedRtl {
  if (rtl === undefined && filelist === undefined)
    throw new InputError('Name the Verilog with --filelist FILE or --rtl DIR.');
  const saved = readRtl(rtl, { kind, top, filelist, defines: Object.fromEntries(define.map(parseDefine)) });
  warnOfUnchecked(saved, terminal);
  return saved;
}
