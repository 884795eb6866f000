/** A design as Verilog: in memory, written to a folder, and read back from one. */
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { elaborate } from '../../compiler/hdl/elaborate.ts';
import type { ModuleDefinition } from '../../compiler/hdl/module.ts';
import { isIdentifier } from '../../compiler/hdl/names.ts';
import type { Netlist } from '../../compiler/hdl/netlist.ts';
import { HdlError } from '../../compiler/hdl/problems.ts';
import type { VerilogSource } from '../../compiler/toolchain/stageVerilog.ts';
import { emitVerilog } from '../../compiler/verilog/emit.ts';
import { sourceMap } from '../../compiler/verilog/sourceMap.ts';
import type { Design } from '../../machine/design/design.ts';
import { buildCore } from '../../machine/hardware/core.ts';
import { InputError } from '../../platform/errors.ts';
import { packageRoot } from '../../platform/files.ts';
import type { EmittedFolder } from './rtl/emittedFolder.ts';
import { fuseSocFile } from './rtl/fuseSoc.ts';
import { DESIGN_FILE, FILE_LIST, SOURCE_MAP_FILE } from './rtl/readRtl.ts';

export { readRtl, type ReadRtlOptions, type SavedRtl } from './rtl/readRtl.ts';

export type Rtl = VerilogSource;

export interface RtlOptions {
  /** Starts the name of every module: `cassius` by default. */
  readonly prefix?: string;
  /** A top module of the design's other than its core. */
  readonly top?: ModuleDefinition;
}

export interface WriteRtlOptions extends RtlOptions {
  /** The file that the design came from, if any. The source map names the user's code relative to it. */
  readonly designFile?: string;
  /** Texts to write beside the Verilog, by file name. */
  readonly extraFiles?: Readonly<Record<string, string>>;
}

export interface WrittenRtl {
  readonly top: string;
  /** The names of the Verilog files, as files.f lists them. */
  readonly files: readonly string[];
}

/** Leaves room for the rest of a name within the limits of tools and file systems. */
const MAX_PREFIX_LENGTH = 64;

export function checkPrefix(prefix: string | undefined): void {
  if (prefix !== undefined && (!isIdentifier(prefix) || prefix.length > MAX_PREFIX_LENGTH)) {
    throw new InputError(
      `The prefix ${JSON.stringify(prefix)} cannot start a Verilog name. ` +
        `Use up to ${MAX_PREFIX_LENGTH} letters, digits and underscores, with no digit first.`,
    );
  }
}

function netlistOf(design: Design, { prefix, top }: RtlOptions): Netlist {
  checkPrefix(prefix);
  try {
    return top ? elaborate(top) : buildCore(design);
  } catch (error) {
    // The stock hardware is tested, so the mistake is in a part of the user's, whose line the message gives.
    throw error instanceof HdlError ? new InputError(error.message, { cause: error }) : error;
  }
}

export function rtlOf(design: Design, options: RtlOptions = {}): Rtl {
  return emitVerilog(netlistOf(design, options), options);
}

function jsonText(data: unknown): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}

/** Writes the Verilog, files.f, a FuseSoC core file, source-map.json and the resolved design.json, all or none. */
export function writeRtl(design: Design, folder: EmittedFolder, options: WriteRtlOptions = {}): WrittenRtl {
  const { prefix, designFile } = options;
  const netlist = netlistOf(design, options);
  const { top, files } = emitVerilog(netlist, { prefix });
  const names = Object.keys(files);
  const root = designFile === undefined ? [packageRoot] : [packageRoot, dirname(realpathSync(designFile))];
  folder.write({
    ...files,
    ...options.extraFiles,
    ...fuseSocFile(design, top, names),
    [FILE_LIST]: names.map((name) => `${name}\n`).join(''),
    [SOURCE_MAP_FILE]: jsonText(sourceMap(netlist, { prefix, root })),
    [DESIGN_FILE]: jsonText(design.parameters),
  });
  return { top, files: names };
}
