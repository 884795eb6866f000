/** Where the waveform of a mismatch goes. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { keepWaveform } from '../../../platform/cache.ts';
import { writeWholeFile } from '../../../platform/files.ts';
import { type Outputs, textKind } from '../../../platform/outputs.ts';

export const WAVEFORM = textKind('a waveform that Cassius wrote', /^\$timescale 1ns \$end\n\$scope module /);

/** Takes a VCD file's text, and gives its path. */
export type SaveWaveform = (text: string) => string;

/** Files are named after their contents. With no folder they go to the cache, which clears out the old ones. */
export function waveformSaver(folder: string | undefined, outputs: Outputs): SaveWaveform {
  const nameOf = (text: string): string =>
    `mismatch-${createHash('sha256').update(text).digest('hex').slice(0, 12)}.vcd`;
  if (folder === undefined) return (text) => keepWaveform(nameOf(text), text);
  // A folder that cannot be written should be known before the work.
  outputs.check(join(folder, nameOf('')), WAVEFORM);
  return (text) => {
    const path = join(folder, nameOf(text));
    outputs.check(path, WAVEFORM);
    writeWholeFile(path, text);
    return path;
  };
}
