import { loadDesign } from '../../../host/device/designFile.ts';
import { PRESETS } from '../../../machine/design/presets.ts';
import type { GlobalOptions, Outcome } from '../command.ts';
import { printJson } from '../output/json.ts';
import { formatTable, left } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';

interface Entry {
  readonly name: string;
  readonly hash: string;
  readonly description: string;
}

async function entryOf(source: string): Promise<Entry> {
  const { parameters, hash } = await loadDesign(source);
  const description = PRESETS.find(({ name }) => name === source)?.description ?? `From ${source}`;
  return { name: parameters.name, hash, description };
}

export async function run(options: GlobalOptions, terminal: Terminal): Promise<Outcome> {
  const sources = options.design === undefined ? PRESETS.map(({ name }) => name) : [options.design];
  const designs = await Promise.all(sources.map(entryOf));
  const rows = designs.map(({ name, hash, description }) => [name, hash, description]);
  if (options.json) await printJson(terminal, { designs });
  else terminal.printTable(formatTable([left('design'), left('hash'), left('what it is')], rows));
  return 'passed';
}
