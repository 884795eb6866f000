import { z } from 'zod';
import { SOURCE_MAP_VERSION, sourceMap, type SourceMap } from '../../../compiler/verilog/sourceMap.ts';
import type { Design } from '../../../machine/design/design.ts';
import { buildCore } from '../../../machine/hardware/core.ts';
import { InputError } from '../../../platform/errors.ts';
import { packageRoot } from '../../../platform/files.ts';
import { readText } from '../../device/rtl/fileList.ts';

const text = z.string();
const machineSchema = z.object({
  name: text,
  states: z.array(z.object({ name: text })),
  transitions: z.array(z.object({ from: text, to: text, guard: text.nullable(), signal: text })),
});
const moduleSchema = z.object({
  source: text,
  instances: z.record(text, text),
  signals: z.record(text, text),
  stateMachines: z.array(machineSchema),
  probes: z.array(z.object({ name: text, signal: text })),
});
const mapSchema = z
  .object({ version: z.literal(SOURCE_MAP_VERSION), top: text, modules: z.record(text, moduleSchema) })
  .refine(({ top, modules }) => top in modules);

/** The map that was saved beside the Verilog, or else that of the design as it is built today. */
export function loadSourceMap(design: Design, file: string | null): SourceMap {
  if (file === null) return sourceMap(buildCore(design), { root: packageRoot });
  const saved = readText(file);
  try {
    return mapSchema.parse(JSON.parse(saved));
  } catch (error) {
    const message = `${file} is not a source map of version ${SOURCE_MAP_VERSION}. Write it again with "cassius emit".`;
    throw new InputError(message, { cause: error });
  }
}
