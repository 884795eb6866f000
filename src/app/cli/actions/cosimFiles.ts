/** The files that `cosim` writes. A report of an earlier run must not outlive a run that gave no verdict. */
import { parseArgs } from 'node:util';
import { type SaveWaveform, waveformSaver } from '../../../host/verify/explain/waveforms.ts';
import { errorXml } from '../../../host/verify/reports/junit.ts';
import { markdownOf } from '../../../host/verify/reports/markdown.ts';
import { InputError } from '../../../platform/errors.ts';
import { isFile } from '../../../platform/files.ts';
import { type OutputFile, type Outputs, textKind } from '../../../platform/outputs.ts';
import { withoutSecrets } from '../../../platform/secrets.ts';
import { outputsBeside } from '../inputFiles.ts';
import type { CosimOptions } from './cosimInputs.ts';

export interface CosimFiles {
  readonly junit?: OutputFile;
  readonly summary?: OutputFile;
  readonly saveWaveform: SaveWaveform;
}

const KINDS = {
  junit: textKind('a JUnit report of cosim', /^<\?xml .*\n<testsuites name="Co-simulation\b/),
  summary: textKind('a summary of cosim', /^## Co-simulation\b.*\n\n\*\*/),
};

export function claimFiles({ junit, summary, waveforms }: CosimOptions, outputs: Outputs): CosimFiles {
  return {
    junit: junit === undefined ? undefined : outputs.claim(junit, KINDS.junit),
    summary: summary === undefined ? undefined : outputs.claim(summary, KINDS.summary),
    saveWaveform: waveformSaver(waveforms, outputs),
  };
}

/** Replaces each earlier report that the arguments name by one that gives the cause. Any other file is left alone. */
export function retractReports(args: readonly string[], cause: string): void {
  const options = { junit: { type: 'string' }, summary: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args: [...args], options, strict: false });
  const [title, lines] = ['Co-simulation', withoutSecrets(cause).split('\n')];
  const verdict = 'ERROR There is no verdict.';
  const texts = {
    junit: errorXml(title, lines),
    summary: markdownOf({ title, verdict, table: [[]], sections: [{ heading: 'Cause', lines }] }),
  };
  for (const report of ['junit', 'summary'] as const) {
    const path = values[report];
    if (typeof path !== 'string' || !isFile(path)) continue;
    try {
      outputsBeside(positionals, false).claim(path, KINDS[report]).write(texts[report]);
    } catch (error) {
      // The run itself says why it cannot have that file.
      if (!(error instanceof InputError)) throw error;
    }
  }
}
