import { expect, test } from 'vitest';
import { simulate } from '../../../../src/compiler/testbench/simulate.ts';
import { START_POSITION as position } from '../../../../src/machine/chess/fen.ts';
import { Random } from '../../../../src/machine/chess/random.ts';
import { resolveDesign } from '../../../../src/machine/design/design.ts';
import { axiStreamTop } from '../../../../src/machine/hardware/tops/axiStream.ts';
import { FrameReader } from '../../../../src/machine/protocol/frames.ts';
import type { Job } from '../../../../src/machine/protocol/jobs.ts';
import { decodeReply, decodeResult } from '../../../../src/machine/protocol/replies.ts';
import { encodeJob, encodeRequest } from '../../../../src/machine/protocol/requests.ts';

const sim = await simulate(axiStreamTop(resolveDesign({ extends: 'pocket' })));

/** The result in the first packet, and the cycles from the request's last byte to the reply's first. */
function ask(job: Job, isReady = () => true) {
  for (const tdata of encodeRequest({ kind: job.kind, tag: 0xc0, epoch: 0, payload: encodeJob(job) })) {
    sim.poke({ s_axis: { tdata, tvalid: true } });
    sim.stepUntil({ s_axis: { tready: true } });
    sim.step();
  }
  sim.poke({ s_axis: { tvalid: false } });
  const packet: number[] = [];
  let [waited, hasEnded] = [0, false];
  while (!hasEnded) {
    sim.poke({ m_axis: { tready: isReady() } });
    const { tdata, tvalid, tready, tlast } = sim.peek('m_axis');
    if (packet.length === 0) expect(++waited).toBeLessThan(5000);
    if (tvalid && tready) packet.push(tdata);
    hasEnded = tvalid && tready && tlast;
    sim.step();
  }
  const frames = new FrameReader().push(Uint8Array.from(packet));
  expect([frames.length, packet.at(-1)]).toEqual([1, 0xc0]);
  return { waited, result: decodeResult(job.kind, decodeReply(frames[0].body)) };
}

test('a packet is one whole reply, however the receiver stalls', () => {
  const random = new Random(3);
  for (let round = 0; round < 3; round++)
    expect(ask({ kind: 'moves', position }, () => random.oneIn(2)).result.moves).toHaveLength(20);
});

test.for([
  ['perft', 78],
  ['search', 92],
] as const)('a %s spends the %i cycles outside its count that the protocol page gives', ([kind, cycles]) => {
  const { waited, result } = ask({ kind, position, depth: 2 });
  expect(waited - result.cycles).toBe(cycles);
});
