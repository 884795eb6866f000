import { compileNetlist } from '../../../src/compiler/simulator/compile.ts';
import { Simulator } from '../../../src/compiler/simulator/simulator.ts';
import type { Design } from '../../../src/machine/design/design.ts';
import { buildCore } from '../../../src/machine/hardware/core.ts';
import { FrameReader } from '../../../src/machine/protocol/frames.ts';
import type { Job, ResultOf } from '../../../src/machine/protocol/jobs.ts';
import { decodeReply, decodeResult } from '../../../src/machine/protocol/replies.ts';
import { encodeJob, encodeRequest } from '../../../src/machine/protocol/requests.ts';

const LONGEST_JOB = 2_000_000;

/** A core straight from the DSL, which makes trying many designs cheap. Co-simulation covers the Verilog. */
export async function startCore(design: Design) {
  const core = await Simulator.load(compileNetlist(buildCore(design)));
  const [inData, inValid, outData, outValid] = [
    's_axis_tdata',
    's_axis_tvalid',
    'm_axis_tdata',
    'm_axis_tvalid',
  ].map((port) => core.signal(port));
  core.poke('rst', 1);
  core.step();
  core.poke('rst', 0);
  core.poke('m_axis_tready', 1);

  return <J extends Job>(job: J) => {
    const request = encodeRequest({ kind: job.kind, tag: 0, epoch: 0, payload: encodeJob(job) });
    const reader = new FrameReader();
    for (let cycle = 0; cycle < LONGEST_JOB; cycle++) {
      inValid.set(Number(cycle < request.length), 0);
      inData.set(request[cycle] ?? 0, 0);
      const [frame] = outValid.get(0) ? reader.push(Uint8Array.of(outData.get(0))) : [];
      core.step();
      if (frame && 'body' in frame) return decodeResult(job.kind, decodeReply(frame.body)) as ResultOf<J>;
    }
    throw new Error(`no reply to ${job.kind}`);
  };
}
