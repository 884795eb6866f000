/** A design as Verilog: in memory, written to a folder, and read back from one. */
import type { VerilogSources } from '../../compiler/testbench/command.ts';
import type { Design } from '../../machine/design/design.ts';
import { ToolError } from '../../platform/errors.ts';
import { writeEmittedFolder } from './rtl/emittedFolder.ts';
import { DESIGN_FILE, FILE_LIST } from './rtl/readRtl.ts';

export { readRtl, type ReadRtlOptions, type SavedRtl } from './rtl/readRtl.ts';

export type Rtl = VerilogSources;

export interface RtlOptions {
  /** Starts the name of every module: `cassius` by default. */
  readonly prefix?: string;
}

export interface WriteRtlOptions extends RtlOptions {
  /** The file that the design came from, if any. The source map names the user's code relative to it. */
  readonly designFile?: string;
}

export interface WrittenRtl {
  readonly top: string;
  /** The names of the Verilog files, as files.f lists them. */
  readonly files: readonly string[];
}

export function rtlOf(design: Design, { prefix }: RtlOptions = {}): Rtl {
  throw new ToolError(`This build has no hardware for ${prefix ?? design.parameters.name}.`);
}

/** Writes the Verilog, files.f, source-map.json and the resolved design.json, all or none. */
export function writeRtl(design: Design, folder: string, options: WriteRtlOptions = {}): WrittenRtl {
  const { top, files } = rtlOf(design, options);
  writeEmittedFolder(folder, { ...files, [FILE_LIST]: '', [DESIGN_FILE]: '' });
  return { top, files: Object.keys(files) };
}
