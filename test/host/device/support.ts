import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { openDevice, type DeviceOptions } from '../../../src/host/device/openDevice.ts';
import { randomPositions } from '../../../src/machine/chess/randomPositions.ts';
import type { Job } from '../../../src/machine/protocol/jobs.ts';
import { removeQuietly, temporaryFolder, writeWholeFiles } from '../../../src/platform/files.ts';

/** A design with next to no evaluator, which builds in a fraction of the time. */
export const LEAN = fileURLToPath(new URL('./fixtures/lean.json', import.meta.url));

/** A folder with a blank in its name, which lasts as long as the test. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const root = temporaryFolder();
  onTestFinished(() => removeQuietly(root));
  const folder = join(root, 'my files');
  writeWholeFiles(folder, files);
  return folder;
}

export async function open(options: Omit<DeviceOptions, 'design'> & { design?: string }) {
  const device = await openDevice({ design: LEAN, ...options });
  onTestFinished(() => device.close());
  return device;
}

/** Every kind of job on each of some seeded positions. */
export function mixedJobs(count: number): Job[] {
  const positions = randomPositions(7);
  return Array.from({ length: count }, () => positions.next().value).flatMap((position): Job[] => [
    { kind: 'moves', position },
    { kind: 'evaluate', position },
    { kind: 'perft', position, depth: 1 },
    { kind: 'search', position, depth: 1, nodeLimit: 40 },
  ]);
}
