import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFen, START_POSITION } from '../../../src/machine/chess/fen.ts';
import { ProtocolError } from '../../../src/machine/protocol/payloadReader.ts';
import { decodeHello, decodeReply, decodeResult } from '../../../src/machine/protocol/replies.ts';
import { bufferedSize, encodeJob, encodeRequest } from '../../../src/machine/protocol/requests.ts';
import { decodeMove, encodeMove } from '../../../src/machine/protocol/wireMoves.ts';
import { bytesOf, framed, hex, resultBlock } from './support.ts';

const START = `24 53 36 42 11 11 11 11 ${'00 '.repeat(16)}99 99 99 99 AC DB BE CA 1E 00 00`;

describe('requests', () => {
  test.for([
    ['hello', 0x01],
    ['abort', 0x02],
    ['poll', 0x03],
  ] as const)('%s is a bare header', ([kind, code]) => {
    expect(encodeRequest({ kind, tag: 7, epoch: 9 })).toEqual(framed([code, 7, 9]));
  });

  test('a job starts with its flags and its position', () => {
    const position = START_POSITION;
    expect(hex(encodeJob({ kind: 'moves', position }))).toBe(`00 ${START}`);
    expect(hex(encodeJob({ kind: 'evaluate', position }))).toBe(`00 ${START}`);
    expect(hex(encodeJob({ kind: 'perft', position, depth: 5 }))).toBe(`00 ${START} 05`);
    expect(bufferedSize(encodeJob({ kind: 'moves', position }))).toBe(43);
  });

  test('the state holds the side, the rights, the en-passant file and a clock of at most 255', () => {
    const position = parseFen('r3k3/8/8/8/5Pp1/8/8/4K2R b Kq f3 300 9');
    expect(hex(encodeJob({ kind: 'moves', position }).slice(-3))).toBe('13 0D FF');
  });

  test('a search has a full window and no limit by default', () => {
    const payload = encodeJob({ kind: 'search', position: START_POSITION, depth: 3 });
    expect(hex(payload)).toBe(`00 ${START} 03 00 01 80 FF 7F 00 00 00 00 00 00 00 00 00`);
  });

  test('a search carries every field, and the latest 100 moves, latest first', () => {
    const fields = { depth: 2, rootPly: 6, alpha: -300, beta: -1, nodeLimit: 2 ** 40 + 5, keepTables: true };
    const job = { kind: 'search', position: START_POSITION, ...fields } as const;
    expect(hex(encodeJob({ ...job, history: ['g1f3', 'g8f6'] }))).toBe(
      `01 ${START} 02 06 D4 FE FF FF 05 00 00 00 00 01 00 00 02 7E 0B 46 05`,
    );
    const long = encodeJob({ ...job, history: ['a1a2', ...new Array(99).fill('g1f3'), 'g8f6'] });
    expect(hex(long.slice(50))).toBe(`64 7E 0B${' 46 05'.repeat(99)}`);
  });
});

test('every move has one code, and no other code has a move', () => {
  expect(['e2e4', 'a7a8n', 'h2g1q'].map(encodeMove)).toEqual([0x070c, 0x2e30, 0x518f]);
  expect(['a1a1', 'e7e8k', 'e2e4 ', 'E2E4', '0000'].map(encodeMove)).toEqual(new Array(5).fill(null));
  const codes = Array.from({ length: 2 ** 16 }, (_, code) => code).filter(
    (code) => decodeMove(code) !== null,
  );
  expect(codes).toHaveLength(64 * 63 * 5);
  expect(codes.filter((code) => encodeMove(decodeMove(code)!) !== code)).toEqual([]);
});

describe('replies', () => {
  const reply = (code: number, status: number, payload: Iterable<number>) =>
    decodeReply(Uint8Array.from([code, 7, 9, status, ...payload]));
  const effort = { movesMade: 2 ** 33, cycles: 2 ** 47 + 1 };
  const grown = [0xaa, 0xbb];

  test('the header gives kind, tag, epoch and status', () => {
    expect(reply(0x83, 3, [])).toMatchObject({ kind: 'poll', tag: 7, epoch: 9, status: 'running' });
    expect(reply(0xff, 4, [])).toMatchObject({ kind: null, status: 'unsupported' });
  });

  test('hello ignores capabilities and fields that it does not know', () => {
    const payload = bytesOf('01 EF CD AB 09 67 45 23 01 05 00 01 80 02 F0 01 3F 30 AA BB');
    expect(decodeHello(reply(0x81, 0, payload))).toEqual({
      protocol: 1,
      hash: '0123456709abcdef',
      capabilities: ['moves', 'perft'],
      cores: 2,
      bufferBytes: 496,
      maxDepth: 63,
      counterBits: 48,
    });
  });

  test('each kind of result is read, whatever follows it', () => {
    const moves = [...bytesOf('0C 07 30 2E 00 00'), ...resultBlock({ nodes: 2, ...effort }), ...grown];
    expect(decodeResult('moves', reply(0x90, 0, moves))).toEqual({ moves: ['e2e4', 'a7a8n'], ...effort });

    const terms = [...resultBlock({ score: -5, ...effort }), ...bytesOf('18 01 FE FF 2C 01'), ...grown];
    const evaluation = { score: -5, phase: 24, terms: [{ middlegame: -2, endgame: 300 }], ...effort };
    expect(decodeResult('evaluate', reply(0x91, 0, terms))).toEqual(evaluation);

    const block = [...resultBlock({ score: -32767, move: 0x518f, nodes: 2 ** 32 + 1, ...effort }), ...grown];
    const nodes = 2 ** 32 + 1;
    expect(decodeResult('perft', reply(0x92, 1, block))).toEqual({
      status: 'aborted',
      leaves: nodes,
      ...effort,
    });
    const search = { status: 'nodeLimit', score: -32767, bestMove: 'h2g1q', nodes, ...effort };
    expect(decodeResult('search', reply(0x93, 2, block))).toEqual(search);
    expect(decodeResult('search', reply(0x93, 0, resultBlock({}))).bestMove).toBeNull();
  });

  test.for([
    ['a request, of kind 19, in place of a reply', 0x13, 0, []],
    ['a reply with the unknown status 6', 0x93, 6, []],
    ['the status "invalid" for a sound search request', 0x93, 5, []],
    ['a reply that ends before its count of cycles', 0x93, 0, resultBlock({}).slice(1)],
    ['the impossible move 0x170c', 0x93, 0, resultBlock({ move: 0x170c })],
    ['a reply with an impossible count of nodes', 0x93, 0, resultBlock({ nodes: 2 ** 53 })],
    ['a list of 0 moves, counted as 1', 0x90, 0, [0, 0, ...resultBlock({ nodes: 1 })]],
  ] as const)('%s is refused', ([message, code, status, payload]) => {
    const decode = () => decodeResult(code === 0x90 ? 'moves' : 'search', reply(code, status, payload));
    expect(decode).toThrow(new ProtocolError(message));
  });

  test('any bytes give a result or a ProtocolError', () => {
    const byte = fc.oneof({ arbitrary: fc.constant(0), weight: 8 }, { arbitrary: fc.nat(255), weight: 1 });
    const kinds = fc.constantFrom('hello', 'moves', 'evaluate', 'perft', 'search');
    const samples = fc.sample(fc.tuple(kinds, fc.nat(255), fc.array(byte, { maxLength: 60, size: 'max' })), {
      seed: 1,
      numRuns: 5000,
    });
    const outcomes = samples.map(([kind, code, rest]) => {
      try {
        const parsed = decodeReply(Uint8Array.from([code, ...rest]));
        const result = kind === 'hello' ? decodeHello(parsed) : decodeResult(kind, parsed);
        return Object.values(result).some((value) => value === undefined || Number.isNaN(value))
          ? 'unsound'
          : kind;
      } catch (error) {
        return (error as Error).name;
      }
    });
    expect(new Set(outcomes)).toEqual(
      new Set(['hello', 'moves', 'evaluate', 'perft', 'search', 'ProtocolError']),
    );
  });
});
