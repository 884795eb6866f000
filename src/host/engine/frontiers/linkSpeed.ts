/** How deep a job must be for a link not to starve the core behind it. */
import { parseFen, START_POSITION } from '../../../machine/chess/fen.ts';
import type { SearchJob } from '../../../machine/protocol/jobs.ts';
import type { Device } from '../../device/device.ts';
import type { Clock } from '../clock.ts';

/** As on Brutus. */
export const USUAL_CORE_DEPTH = 3;
const DEEPEST = 8;
/** About the nodes of a job at the usual depth, and what each further ply multiplies them by. */
const JOB = { nodes: 70, growth: 3.6 };
const TRIALS = 3;
/** A timed search must last this many round trips, or their jitter would be all that it measured. */
const ROUND_TRIPS_TIMED = 4;
const NODES_TIMED = { first: 200, most: 2_000_000 };

const TRIVIAL: SearchJob = { kind: 'search', position: START_POSITION, depth: 0 };
const BUSY = parseFen('r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/PB2BPPP/R2Q1RK1 w - - 0 1');

export interface LinkSpeed {
  readonly roundTripMs: number;
  readonly nodesPerMs: number;
}

export async function measureLink(device: Device, clock: Clock): Promise<LinkSpeed> {
  const time = async (job: SearchJob): Promise<{ ms: number; nodes: number }> => {
    const startedAt = clock.now();
    const { nodes } = await device.run(job);
    return { ms: clock.now() - startedAt, nodes };
  };
  let roundTripMs = Infinity;
  for (let trial = 0; trial < TRIALS; trial++) roundTripMs = Math.min(roundTripMs, (await time(TRIVIAL)).ms);

  const depth = device.hello.maxDepth;
  for (let nodeLimit = NODES_TIMED.first; ; nodeLimit *= 4) {
    const { ms, nodes } = await time({ kind: 'search', position: BUSY, depth, nodeLimit });
    if (ms < ROUND_TRIPS_TIMED * roundTripMs && nodeLimit < NODES_TIMED.most) continue;
    return { roundTripMs, nodesPerMs: nodes / Math.max(ms - roundTripMs, ms / ROUND_TRIPS_TIMED) };
  }
}

/** The least depth at which a job keeps the core busy for as long as its round trip takes. */
export function coreDepthFor({ roundTripMs, nodesPerMs }: LinkSpeed): number {
  let depth = USUAL_CORE_DEPTH;
  for (let nodes = JOB.nodes; nodes < roundTripMs * nodesPerMs && depth < DEEPEST; nodes *= JOB.growth)
    depth++;
  return depth;
}
