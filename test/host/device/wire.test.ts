/** The corners of docs/hardware/protocol.md, as raw bytes through the simulated Verilog. */
import { readFileSync } from 'node:fs';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import type { Program } from '../../../src/compiler/simulator/program.ts';
import { programFromVerilog } from '../../../src/compiler/toolchain/loadProgram.ts';
import type { Bench } from '../../../src/host/device/bench/bench.ts';
import { startSimBench } from '../../../src/host/device/bench/simBench.ts';
import { loadDesign } from '../../../src/host/device/designFile.ts';
import { rtlOf } from '../../../src/host/device/rtl.ts';
import { parseFen, START_POSITION as position } from '../../../src/machine/chess/fen.ts';
import { helloOf } from '../../../src/machine/design/design.ts';
import { FrameReader } from '../../../src/machine/protocol/frames.ts';
import { decodeHello, decodeReply, decodeResult } from '../../../src/machine/protocol/replies.ts';
import { encodeJob, encodeRequest } from '../../../src/machine/protocol/requests.ts';
import { bytesOf, framed, resultBlock } from '../../machine/protocol/support.ts';
import { LEAN } from './support.ts';

const design = await loadDesign(LEAN);
const [HELLO, ABORT, POLL, MOVES, EVALUATE, PERFT, SEARCH] = [0x01, 0x02, 0x03, 0x10, 0x11, 0x12, 0x13];
const job = encodeJob({ kind: 'moves', position });
const perft = (depth: number) => encodeJob({ kind: 'perft', position, depth });
const search = (depth: number) => encodeJob({ kind: 'search', position, depth });
const request = (kind: number, tag: number, payload: number[] = [], epoch = 0) =>
  framed([kind, tag, epoch, ...payload]);
const ENDLESS = 20;

let program: Program;
beforeAll(async () => {
  program = await programFromVerilog(rtlOf(design), { lanes: 1 });
});

describe.for([0, 160])('with ports that stall in %i of 256 cycles', (stall) => {
  let bench: Bench;

  /** Sends bytes, and gives all that comes back in the next 4,000 cycles. */
  async function exchangeBytes(parts: Iterable<number>[], reset = false) {
    const bytes = Uint8Array.from(parts.flatMap((part) => [...part]));
    const { outputs } = await bench.run({
      orders: [{ lane: 0, reset, bytes, replies: 1000 }],
      maxCycles: 4000,
    });
    return outputs.at(0)?.bytes ?? new Uint8Array();
  }

  async function exchange(...parts: Iterable<number>[]) {
    return new FrameReader().push(await exchangeBytes(parts)).map((frame) => {
      if ('damage' in frame) throw new Error(`The core sent a frame with ${frame.damage}`);
      return { ...decodeReply(frame.body), code: frame.body[0] };
    });
  }

  /** Each reply as `kind tag epoch status`, with a `+` if it has a payload. */
  async function headers(...parts: Iterable<number>[]) {
    return (await exchange(...parts)).map(
      ({ code, kind, tag, epoch, status, payload }) =>
        `${kind ?? code.toString(16)} ${tag} ${epoch} ${status}${payload.length > 0 ? '+' : ''}`,
    );
  }

  beforeEach(async () => {
    bench = await startSimBench(program, { seed: 12345, stall });
    await bench.run({
      orders: [{ lane: 0, reset: true, bytes: new Uint8Array(), replies: 0 }],
      maxCycles: 0,
    });
  });

  test('hello describes the design, and repeats a tag and an epoch that need escaping', async () => {
    const [reply] = await exchange(request(HELLO, 0xc0, [], 0xdb));
    expect(reply).toMatchObject({ kind: 'hello', tag: 0xc0, epoch: 0xdb });
    expect(decodeHello(reply)).toEqual(helloOf(design));
  });

  test('the worked example is what the core does', async () => {
    const page = readFileSync(new URL('../../../docs/hardware/protocol.md', import.meta.url), 'utf8');
    const blocks = [...page.slice(page.indexOf('## A worked example')).matchAll(/```text\n([^`]*)```/g)];
    const [sent, answered] = blocks.map(([, text]) => bytesOf(text.replace(/ {2}.*/g, '')));
    expect(sent).toEqual(encodeRequest({ kind: 'perft', tag: 7, epoch: 0, payload: perft(2) }));
    const body = [0x92, 7, 0, 0, ...resultBlock({ nodes: 400, movesMade: 420, cycles: 1284 })];
    expect(answered).toEqual(framed(body));
    const sameInEveryDesign = 17;
    const reply = await exchangeBytes([sent]);
    expect(reply.slice(0, sameInEveryDesign)).toEqual(answered.slice(0, sameInEveryDesign));
  });

  test.for([
    ['search', SEARCH, search(ENDLESS)],
    ['perft', PERFT, perft(ENDLESS)],
  ] as const)('an abort stops a running %s, and only by its own tag', async ([kind, code, payload]) => {
    expect(await headers(request(code, 1, payload), request(ABORT, 2))).toEqual([]);
    expect(await headers(request(ABORT, 1))).toEqual([`${kind} 1 0 aborted+`]);
    expect(await headers(request(ABORT, 1), request(PERFT, 1, perft(1)))).toEqual(['perft 1 0 done+']);
  });

  test('an abort stops queued jobs, and leaves the others alone', async () => {
    const long = [1, 2, 3].map((tag) => request(SEARCH, tag, search(ENDLESS)));
    const short = [request(MOVES, 4, job), request(PERFT, 5, perft(1))];
    const early = await headers(...long, ...short, request(ABORT, 3), request(ABORT, 2), request(ABORT, 4));
    expect(early).not.toContain('search 1 0 aborted+');
    expect([...early, ...(await headers(request(ABORT, 1)))].sort()).toEqual([
      'moves 4 0 done+',
      'perft 5 0 done+',
      ...[1, 2, 3].map((tag) => `search ${tag} 0 aborted+`),
    ]);
  });

  test('a full buffer still has room for a poll and an abort', async () => {
    const filler = helloOf(design).bufferBytes - (search(ENDLESS).length + 7) - (job.length + 7);
    const full = [
      request(SEARCH, 1, search(ENDLESS)),
      request(MOVES, 2, [...job, ...new Array(filler).fill(0)]),
    ];
    expect(await headers(...full, request(POLL, 0))).toEqual(['poll 1 0 running']);
    expect(await headers(request(ABORT, 1))).toEqual(['search 1 0 aborted+', 'moves 2 0 done+']);
  });

  test('more requests than the buffer holds are held back, not lost', async () => {
    const tags = Array.from({ length: 14 }, (_, index) => index + 1);
    const first = await headers(
      request(PERFT, 0, perft(2)),
      ...tags.map((tag) => request(PERFT, tag, perft(0))),
    );
    expect([...first, ...(await headers())]).toEqual([0, ...tags].map((tag) => `perft ${tag} 0 done+`));
  });

  test('a new epoch aborts the running and the queued work of the old one', async () => {
    expect(
      await headers(request(SEARCH, 1, search(ENDLESS), 5), request(PERFT, 2, perft(ENDLESS), 5)),
    ).toEqual([]);
    expect((await headers(request(PERFT, 1, perft(1), 6))).sort()).toEqual([
      'perft 1 6 done+',
      'perft 2 5 aborted+',
      'search 1 5 aborted+',
    ]);
  });

  test('a poll names the running search, or comes after the queued work', async () => {
    expect(await headers(request(POLL, 9, [], 3))).toEqual(['poll 0 3 done']);
    const queued = [request(MOVES, 1, job, 3), request(EVALUATE, 2, job, 3), request(POLL, 9, [], 3)];
    expect(await headers(...queued)).toEqual(['moves 1 3 done+', 'evaluate 2 3 done+', 'poll 0 3 done']);
    expect(await headers(request(SEARCH, 4, search(ENDLESS), 3))).toEqual([]);
    expect(await headers(request(POLL, 9, [], 3))).toEqual(['poll 4 3 running']);
  });

  test('a poll changes nothing in a result', async () => {
    const resultWith = async (...extra: Iterable<number>[]) => {
      const replies = [...(await exchange(request(SEARCH, 1, search(2)), ...extra)), ...(await exchange())];
      return decodeResult(
        'search',
        replies.find(({ kind }) => kind === 'search')!,
      );
    };
    expect(await resultWith(new Array(60).fill(0xc0), request(POLL, 0))).toEqual(await resultWith());
  });

  const capturable = { ...parseFen('4k3/8/8/8/8/8/4R3/4K3 b - -'), turn: 'white' } as const;

  test.for([
    ['an unknown kind', request(0x14, 1, job), '94 1 0 unsupported'],
    ['kind 0', request(0x00, 1), '80 1 0 unsupported'],
    ['an unknown flag', request(SEARCH, 1, search(1).with(0, 0x02)), 'search 1 0 unsupported'],
    ['no payload', request(MOVES, 1), 'moves 1 0 invalid'],
    ['a short job', request(EVALUATE, 1, job.slice(0, -1)), 'evaluate 1 0 invalid'],
    ['no depth', request(PERFT, 1, job), 'perft 1 0 invalid'],
    ['a short search', request(SEARCH, 1, search(1).slice(0, -1)), 'search 1 0 invalid'],
    ['too great a depth', request(PERFT, 1, perft(helloOf(design).maxDepth + 1)), 'perft 1 0 invalid'],
    ['a depth of 255', request(SEARCH, 1, search(255)), 'search 1 0 invalid'],
    [
      'a king en prise',
      request(PERFT, 1, encodeJob({ kind: 'perft', position: capturable, depth: 1 })),
      'perft 1 0 invalid',
    ],
    [
      'a king en prise at depth 0',
      request(SEARCH, 1, encodeJob({ kind: 'search', position: capturable, depth: 0 })),
      'search 1 0 invalid',
    ],
  ] as const)('%s is refused, and the next request is served', async ([, bytes, header]) => {
    expect(await headers(bytes, request(PERFT, 2, perft(1)))).toEqual([header, 'perft 2 0 done+']);
  });

  test.for([
    ['hello', HELLO, []],
    ['moves', MOVES, job],
    ['evaluate', EVALUATE, job],
    ['perft', PERFT, perft(1)],
    ['search', SEARCH, search(1)],
  ] as const)('the payload of %s may grow', async ([, code, payload]) => {
    const [plain] = await exchange(request(code, 1, [...payload]));
    expect(plain.status).toBe('done');
    expect(await exchange(request(code, 1, [...payload, ...new Array(300).fill(0xff)]))).toEqual([plain]);
  });

  test.for([
    ['a bad CRC', framed([MOVES, 1, 0, ...job], 0x100)],
    ['a frame of six bytes', framed([HELLO, 1])],
    ['a frame longer than the buffer', request(MOVES, 1, [...job, ...new Array(600).fill(0)])],
    ['an echo', request(0x80 | HELLO, 1, [0])],
    ['half a frame', request(MOVES, 1, job).slice(0, 20)],
    ['noise that ends in an escape', bytesOf('13 00 FF DB 01 DB')],
    ['a run of empty frames', bytesOf('C0 C0 C0')],
  ] as const)('%s is dropped, and the next request is served', async ([, bytes]) => {
    expect(await headers(bytes, request(PERFT, 2, perft(1)))).toEqual(['perft 2 0 done+']);
  });

  test('a damaged frame neither aborts nor changes the epoch', async () => {
    const damaged = [framed([ABORT, 1, 0], 1), framed([HELLO, 2, 9], 1), request(0x80 | ABORT, 1, [], 9)];
    expect(await headers(request(SEARCH, 1, search(ENDLESS)), ...damaged)).toEqual([]);
    expect(await headers(request(POLL, 0))).toEqual(['poll 1 0 running']);
  });

  test('a reset drops all work without a reply', async () => {
    const halfFrame = request(MOVES, 3, job).slice(0, 20);
    expect(await headers(request(SEARCH, 1, search(ENDLESS)), request(MOVES, 2, job), halfFrame)).toEqual([]);
    expect(await exchangeBytes([], true)).toHaveLength(0);
    const [reply, ...rest] = await exchange(request(PERFT, 4, perft(1)).slice(1));
    expect([decodeResult('perft', reply).leaves, rest]).toEqual([20, []]);
  });
});
