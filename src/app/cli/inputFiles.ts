/** The files that a command line reads, which none of its outputs may replace. */
import { Outputs } from '../../platform/outputs.ts';
import { STANDARD_INPUT } from './command.ts';

/** Any value may name a file: as a whole, as the VALUE of NAME=VALUE, or as a word of an engine's command. */
export function outputsBeside(values: readonly string[], force: boolean | null): Outputs {
  const outputs = new Outputs(force);
  outputs.protect(
    values.flatMap((value) => [value, value.replace(/^[^=]*=/, ''), ...value.split(/[\s"']+/)]),
  );
  if (values.includes(STANDARD_INPUT)) outputs.protect([0]);
  return outputs;
}

/** A design in code brings the files that it imports. */
export async function importedFiles(values: readonly string[]): Promise<string[]> {
  const designs = values.filter((value) => /\.m?[jt]s$/i.test(value));
  if (designs.length === 0) return [];
  const { filesOfDesign } = await import('../../host/device/designSources.ts');
  return (await Promise.all(designs.map(filesOfDesign))).flat();
}
