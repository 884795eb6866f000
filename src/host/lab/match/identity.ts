import { packageVersion } from '../../../platform/files.ts';
import { ANY_DEVICE } from '../../cluster/nats/settings.ts';
import { loadDesign } from '../../device/designFile.ts';
import type { Entrant } from '../players/openPlayer.ts';

export type Identity = Readonly<Record<string, unknown>>;

/** What must stay the same of a player for its games to belong to one match. A design counts by its hash, not its path. */
export async function identityOf(entrant: Entrant): Promise<Identity> {
  const options = entrant.options ?? [];
  if (!('engine' in entrant)) return { command: entrant.command, options };
  const { design, device, threads } = entrant.engine;
  const { parameters, hash } = await loadDesign(design);
  return {
    version: packageVersion(),
    design: parameters.name,
    hash,
    device: device === ANY_DEVICE ? 'cluster' : device,
    threads: threads ?? 1,
    options,
  };
}
