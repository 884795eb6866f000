/** From what a caller of the library gives to what the host works with. */
import { fileURLToPath } from 'node:url';
import { loadDesign } from '../../host/device/designFile.ts';
import type { Device } from '../../host/device/device.ts';
import { openDevice } from '../../host/device/openDevice.ts';
import { parseFen } from '../../machine/chess/fen.ts';
import { NotationError } from '../../machine/chess/notationError.ts';
import type { Position } from '../../machine/chess/position.ts';
import { DEFAULT_PRESET } from '../../machine/design/presets.ts';
import { InputError } from '../../platform/errors.ts';
import type { CoreOptions } from './core.ts';

export interface Opened {
  readonly device: Device;
  /** In the order of the device's answers. */
  readonly termNames: readonly string[];
}

export async function open({
  design = DEFAULT_PRESET,
  device = 'sim',
  lanes,
  threads,
}: CoreOptions): Promise<Opened> {
  const source = typeof design === 'string' ? design : pathOf(design);
  const termNames = (await loadDesign(source)).terms.map(({ name }) => name);
  return { device: await openDevice({ design: source, device, lanes, threads }), termNames };
}

function pathOf(design: unknown): string {
  if (design instanceof URL && design.protocol === 'file:') return fileURLToPath(design);
  throw new InputError(
    "A design is a preset's name, or the path or URL of a file, which each thread loads for itself.",
  );
}

export function positionOf(fen: string): Position {
  if (typeof fen !== 'string') throw new InputError(`A position is a FEN in a string, not ${typeof fen}.`);
  try {
    return parseFen(fen);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    throw new InputError(`Cannot use the FEN ${JSON.stringify(fen)}: ${error.message}`, { cause: error });
  }
}
