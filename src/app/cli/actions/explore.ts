import { once } from 'node:events';
import { join } from 'node:path';
import { EmittedFolder } from '../../../host/device/rtl/emittedFolder.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import type { Outputs } from '../../../platform/outputs.ts';
import type { GlobalOptions, Outcome } from '../command.ts';
import { printJson } from '../output/json.ts';
import type { Terminal } from '../output/terminal.ts';
import { serve } from './explore/server.ts';
import { buildSite, SITE_FILE } from './explore/site.ts';

export interface ExploreOptions extends GlobalOptions {
  readonly port?: number;
  readonly out?: string;
}

export async function run(options: ExploreOptions, terminal: Terminal, outputs: Outputs): Promise<Outcome> {
  const folder = options.out === undefined ? null : new EmittedFolder(options.out, outputs);
  folder?.check([SITE_FILE]);
  const { designs, html } = await buildSite(options.design ?? DEFAULT_PRESET, (step) =>
    terminal.progress.step(step),
  );
  terminal.progress.stop();
  if (folder) {
    folder.write({ [SITE_FILE]: html });
    const file = join(folder.path, SITE_FILE);
    if (options.json) await printJson(terminal, { designs, file });
    else
      terminal.print(
        `Wrote the explorer for ${designs.join(', ')} to ${file}. Open it, or put it on any server.`,
      );
    return 'passed';
  }
  const { server, url } = await serve(html, options.port);
  if (options.json) await printJson(terminal, { designs, url });
  else terminal.print(`The explorer for ${designs.join(', ')} is at ${url}`, 'Ctrl-C stops it.');
  await once(server, 'close');
  return 'passed';
}
