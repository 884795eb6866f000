/** The work of `cosimulate`, apart from it so that it loads only when it is needed. */
import { DEFAULT_DEPTH, defaultChecks } from '../../host/verify/checks.ts';
import { cosimulate, type CosimSetup } from '../../host/verify/cosim.ts';
import { defaultCases } from '../../host/verify/defaultSuite.ts';
import { differencesOf } from '../../host/verify/failure.ts';
import { formatFen } from '../../machine/chess/fen.ts';
import type { PositionRecord } from '../../machine/chess/records.ts';
import type { CosimOptions, CosimReport } from './cosimulate.ts';
import { open, positionOf } from './opening.ts';

async function reportOf(setup: CosimSetup, records: readonly PositionRecord[]): Promise<CosimReport> {
  const failures: CosimReport['failures'][number][] = [];
  for await (const verdict of cosimulate(setup, records)) {
    const differences = differencesOf(verdict);
    if (differences.length > 0) failures.push({ fen: formatFen(verdict.record.position), differences });
  }
  return { positions: records.length, failures };
}

export async function compare(options: CosimOptions): Promise<CosimReport> {
  const { design, positions, depth = DEFAULT_DEPTH } = options;
  const records = positions?.map((fen) => ({ position: positionOf(fen) })) ?? defaultCases();
  const { device: model, termNames } = await open({ design, device: 'model' });
  const { checks = defaultChecks(model.hello) } = options;
  try {
    const { device } = await open(options);
    return await reportOf({ device, model, termNames, checks, depth }, records).finally(() => device.close());
  } finally {
    await model.close();
  }
}
