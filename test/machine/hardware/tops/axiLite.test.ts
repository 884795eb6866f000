import { expect, test } from 'vitest';
import { simulate } from '../../../../src/compiler/testbench/simulate.ts';
import { Random } from '../../../../src/machine/chess/random.ts';
import { axiSlave } from '../../../../src/machine/hardware/tops/axiLite.ts';
import { echoCore } from '../../../support/echoCore.ts';

const [ID, HASH_LOW, HASH_HIGH, STATUS, REQUEST, REPLY, INTERRUPT, CONTROL] = [0, 4, 8, 12, 16, 20, 24, 28];
const [OKAY, SLVERR] = [0, 2];

interface Write {
  readonly address: number;
  readonly data: number;
  readonly strobes?: number;
}

/** A master that stalls each of the five channels at random, runs ahead of its responses, and checks the rules. */
async function master() {
  const sim = await simulate(axiSlave(echoCore, '0123456789abcdef'));
  const random = new Random(11);
  const coin = () => random.below(3) === 0;

  function transact(writes: readonly Write[], reads: readonly number[]) {
    const sent = { aw: 0, w: 0, ar: 0 };
    const valid = { aw: false, w: false, ar: false };
    const done = { responses: [] as number[], answers: [] as [number, number][] };
    for (
      let cycles = 0;
      done.responses.length < writes.length || done.answers.length < reads.length;
      cycles++
    ) {
      expect(cycles).toBeLessThan(50 * (writes.length + reads.length));
      const before = sim.peek('s_axi');
      valid.aw ||= sent.aw < writes.length && coin();
      valid.w ||= sent.w < writes.length && coin();
      valid.ar ||= sent.ar < reads.length && coin();
      const driven = {
        awvalid: valid.aw,
        awaddr: valid.aw ? writes[sent.aw].address : random.below(64),
        wvalid: valid.w,
        wdata: valid.w ? writes[sent.w].data : random.below(2 ** 31),
        wstrb: valid.w ? (writes[sent.w].strobes ?? 15) : random.below(16),
        arvalid: valid.ar,
        araddr: valid.ar ? reads[sent.ar] : REPLY,
        bready: coin(),
        rready: coin(),
      };
      sim.poke({ s_axi: driven });
      const bus = sim.peek('s_axi');
      expect(bus, 'no output follows an input').toEqual({ ...before, ...driven });
      if (bus.bvalid) expect(done.responses.length).toBeLessThan(Math.min(sent.aw, sent.w));
      if (bus.rvalid) expect(done.answers.length).toBeLessThan(sent.ar);
      sim.step();
      if (bus.bvalid && bus.bready) done.responses.push(Number(bus.bresp));
      else if (bus.bvalid) sim.expect({ s_axi: { bvalid: true, bresp: bus.bresp } });
      if (bus.rvalid && bus.rready) done.answers.push([Number(bus.rresp), Number(bus.rdata)]);
      else if (bus.rvalid) sim.expect({ s_axi: { rvalid: true, rresp: bus.rresp, rdata: bus.rdata } });
      for (const channel of ['aw', 'w', 'ar'] as const) {
        if (!valid[channel] || !bus[`${channel}ready`]) continue;
        sent[channel]++;
        valid[channel] = false;
      }
    }
    sim.poke({ s_axi: { awvalid: false, wvalid: false, arvalid: false } });
    sim.step(6);
    return done;
  }

  const write = (address: number, data: number, strobes?: number) =>
    transact([{ address, data, strobes }], []).responses[0];
  const read = (address: number) => transact([], [address]).answers[0][1];
  return { sim, transact, write, read };
}

test('answers every address, with an error where there is no such register, on both channels at once', async () => {
  const { transact } = await master();
  const addresses = Array.from({ length: 64 }, (_, address) => address);
  const values = {
    [ID]: 0x43415301,
    [HASH_LOW]: 0x89abcdef,
    [HASH_HIGH]: 0x01234567,
    [STATUS]: 1,
    [REPLY]: 0,
    [INTERRUPT]: 0,
  };
  const writes = addresses.map((address) => ({ address, data: 0xffffffff, strobes: 0 }));
  expect(transact(writes, addresses)).toEqual({
    responses: addresses.map((address) =>
      [REQUEST, INTERRUPT, CONTROL].includes(address & ~3) ? OKAY : SLVERR,
    ),
    answers: addresses.map((address) =>
      (address & ~3) in values ? [OKAY, values[address & ~3]] : [SLVERR, 0],
    ),
  });
});

test('sends just the bytes whose strobes are set, the lowest first', async () => {
  const { write, read } = await master();
  for (let strobes = 0; strobes < 16; strobes++) {
    expect(write(REQUEST, 0x44332211, strobes)).toBe(OKAY);
    const echoed = [0x11, 0x22, 0x33, 0x44]
      .filter((_, lane) => (strobes >> lane) & 1)
      .map((byte) => 0x1ff - byte);
    expect([...echoed, 0].map(() => read(REPLY))).toEqual([...echoed, 0]);
  }
});

test('refuses a word that the core has no room for, and loses none that it took', async () => {
  const { write, read } = await master();
  expect([write(REQUEST, 0x04030201), read(STATUS), write(REQUEST, 0x08070605)]).toEqual([OKAY, 2, SLVERR]);
  expect([1, 2, 3, 4, 5].map(() => read(REPLY))).toEqual([0x1fe, 0x1fd, 0x1fc, 0x1fb, 0]);
});

test('raises irq only while it is enabled and a reply waits', async () => {
  const { sim, write, read } = await master();
  const levels = [
    () => write(REQUEST, 7, 1),
    () => write(INTERRUPT, 1, 0b1110),
    () => write(INTERRUPT, 1),
    () => expect(read(INTERRUPT)).toBe(1),
    () => read(REPLY),
    () => write(REQUEST, 7, 1),
    () => write(INTERRUPT, 0),
  ].map((act) => (act(), sim.peek('irq')));
  expect(levels).toEqual([false, false, true, true, false, true, false]);
});

test('resets the core and the word on its way, but not the interrupt', async () => {
  const { write, read } = await master();
  write(INTERRUPT, 1);
  write(REQUEST, 0x04030201);
  expect([write(CONTROL, 0), read(STATUS)]).toEqual([OKAY, 2]);
  expect([write(CONTROL, 1), read(STATUS), read(INTERRUPT)]).toEqual([OKAY, 1, 1]);
});
