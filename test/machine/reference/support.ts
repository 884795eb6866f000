import { parseFen } from '../../../src/machine/chess/fen.ts';
import type { Position } from '../../../src/machine/chess/position.ts';
import { randomPositions } from '../../../src/machine/chess/randomPositions.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import type { SearchJob } from '../../../src/machine/protocol/jobs.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';

export const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -';
export const MOST_MOVES = '3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -';

export const engineOf = (description: object = {}) => new ReferenceEngine(resolveDesign(description));

export function somePositions(seed: number, count: number): Position[] {
  const series = randomPositions(seed);
  return Array.from({ length: count }, () => series.next().value);
}

export function searchJob(fen: string, depth: number, rest: Partial<SearchJob> = {}): SearchJob {
  return { kind: 'search', position: parseFen(fen), depth, ...rest };
}

/** A search's result, with its events in order. */
export function trace(engine: ReferenceEngine, job: SearchJob) {
  const events: Record<string, unknown>[] = [];
  const record = (event: object) => void events.push({ ...event });
  return { ...engine.run(job, { observer: { nodeEntered: record, nodeLeft: record } }), events };
}
