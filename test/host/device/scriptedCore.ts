/** A stand-in for a core, to test the host against faults that the real one does not have. */
import type { Bench, Run } from '../../../src/host/device/bench/bench.ts';
import { linkBenches } from '../../../src/host/device/bench/benchLinks.ts';
import { openLinkDevice } from '../../../src/host/device/link/linkDevice.ts';
import { START_POSITION } from '../../../src/machine/chess/fen.ts';
import { FrameReader } from '../../../src/machine/protocol/frames.ts';
import { bytesOf, framed, resultBlock } from '../../machine/protocol/support.ts';

export const HELLO = {
  protocol: 1,
  hash: '0000000000000001',
  capabilities: ['moves', 'evaluate', 'perft', 'search'],
  cores: 1,
  bufferBytes: 100,
  maxDepth: 63,
  counterBits: 48,
};
const HELLO_BYTES = bytesOf('01 01 00 00 00 00 00 00 00 0F 00 00 00 01 64 00 3F 30');

/** A job's halfmove clock picks one of these. */
const DEEDS = [
  'behave',
  'runOn',
  'ignoreAbort',
  'freeze',
  'drop',
  'corrupt',
  'mistag',
  'refuse',
  'babble',
  'goX',
  'repeat',
] as const;
export type Deed = (typeof DEEDS)[number];
const STEP = 100;

/** A perft that takes 1,000 cycles a ply, and whose count of leaves is its depth. */
export const scripted = (depth: number, deed: Deed = 'behave') =>
  ({ kind: 'perft', depth, position: { ...START_POSITION, halfmoveClock: DEEDS.indexOf(deed) } }) as const;

class ScriptedCore {
  resets = 0;
  mostBytesHeld = 0;
  output: number[] = [];
  private reader = new FrameReader();
  private queue: { tag: number; depth: number; deed: Deed; size: number; cycles: number; aborted?: true }[] =
    [];
  private epoch = 0;

  constructor(private readonly greets: boolean) {}

  get deed() {
    return this.queue.at(0)?.deed;
  }

  reset() {
    this.resets++;
    this.queue = [];
    this.reader = new FrameReader();
  }

  take(bytes: Uint8Array) {
    for (const frame of this.reader.push(bytes)) {
      if (!('body' in frame)) throw new Error(`The host sent ${frame.damage}`);
      if (this.deed !== 'freeze') this.request(frame.body);
    }
  }

  private request(body: Uint8Array) {
    const [kind, tag, epoch] = body;
    const same = this.queue.find((job) => job.tag === tag);
    this.epoch = epoch;
    if (kind === 0x01 && this.greets) this.reply(0x81, tag, 0, HELLO_BYTES);
    if (kind === 0x02 && same && same.deed !== 'ignoreAbort') same.aborted = true;
    if (kind === 0x03) this.reply(0x83, this.queue.at(0)?.tag ?? 0, this.queue.length > 0 ? 3 : 0);
    if (kind !== 0x12) return;
    if (same) throw new Error('The host reused a tag');
    this.queue.push({ tag, depth: body[39], deed: DEEDS[body[38]], size: body.length + 4, cycles: 0 });
    this.mostBytesHeld = Math.max(
      this.mostBytesHeld,
      this.queue.reduce((sum, { size }) => sum + size, 0),
    );
  }

  private reply(kind: number, tag: number, status: number, payload: Iterable<number> = [], crcError = 0) {
    this.output.push(...framed([kind, tag, this.epoch, status, ...payload], crcError));
  }

  step() {
    if (this.queue.length === 0 || this.deed === 'freeze') return;
    if (this.deed === 'babble') return void this.output.push(...new Array(STEP).fill(0x55));
    const { tag, depth, deed, aborted } = this.queue[0];
    const cycles = (this.queue[0].cycles += STEP);
    if (!aborted && (cycles < depth * 1000 || deed === 'runOn' || deed === 'ignoreAbort')) return;
    this.queue.shift();
    const result = resultBlock({ nodes: depth, cycles });
    const status = deed === 'refuse' ? 5 : Number(aborted ?? false);
    if (deed !== 'drop')
      this.reply(0x92, deed === 'mistag' ? tag ^ 0x80 : tag, status, result, Number(deed === 'corrupt'));
    if (deed === 'repeat') this.reply(0x92, tag, status, result);
  }
}

export async function openScripted({ lanes = 1, greets = true, expected = HELLO } = {}) {
  const cores = Array.from({ length: lanes }, () => new ScriptedCore(greets));
  const log = { runs: 0, isClosed: false, failure: null as Error | null };
  const run = async ({ orders, maxCycles }: Run) => {
    if (log.failure) throw log.failure;
    log.runs++;
    for (const { lane, reset, bytes } of orders) {
      if (reset) cores[lane].reset();
      cores[lane].take(bytes);
    }
    let cycles = 0;
    for (; cycles < maxCycles && cores.every(({ output }) => output.length === 0); cycles += STEP) {
      for (const core of cores) core.step();
    }
    const outputs = cores.map((core, lane) => ({
      lane,
      bytes: Uint8Array.from(core.output.splice(0)),
      undefinedPort: core.deed === 'goX' ? 'm_axis_tdata' : undefined,
    }));
    return { cycles, outputs };
  };
  const bench: Bench = { lanes, cyclesPerRun: 500, run, close: async () => void (log.isClosed = true) };
  return { device: await openLinkDevice('scripted', linkBenches([bench]), expected), cores, log };
}
