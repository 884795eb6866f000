import type { Rehearsal } from '../../../compiler/simulator/oneLane/rehearsal.ts';
import { parseFen } from '../../../machine/chess/fen.ts';
import { encodeJob, encodeRequest } from '../../../machine/protocol/requests.ts';

const CYCLES = 4000;

const position = parseFen('r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2N1PN2/PP2BPPP/R1BQ1RK1 w - - 0 8');

// A core that cannot search refuses the first request, and works on the second.
const bytes = (['search', 'perft'] as const).flatMap((kind, tag) => [
  ...encodeRequest({ kind, tag, epoch: 0, payload: encodeJob({ kind, position, depth: 5 }) }),
]);

/** A core at its usual work. Its queue has room for both requests, so no byte has to wait. */
export const CORE_REHEARSAL: Rehearsal = {
  cycles: CYCLES,
  inputs: {
    rst: [1],
    s_axis_tdata: [0, ...bytes],
    s_axis_tvalid: [0, ...bytes.map(() => 1)],
    m_axis_tready: Array<number>(CYCLES).fill(1),
  },
};
