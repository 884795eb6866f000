import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { crc32 } from '../../../src/machine/protocol/crc.ts';
import { encodeFrame, FrameReader } from '../../../src/machine/protocol/frames.ts';
import { bytesOf, framed, hex } from './support.ts';

const seeded = { seed: 1, numRuns: 500 };
const awkwardByte = fc.oneof(fc.constantFrom(0xc0, 0xdb, 0xdc, 0xdd, 0), fc.nat(255));
const bytes = (minLength: number) =>
  fc.array(awkwardByte, { minLength, maxLength: 80, size: 'max' }).map((list) => Uint8Array.from(list));

test('the CRC has the check value of CRC-32', () => {
  expect(crc32(new TextEncoder().encode('123456789'))).toBe(0xcbf43926);
});

test('a frame is escaped, checked and delimited', () => {
  expect(hex(encodeFrame(bytesOf('01 C0 DB')))).toMatch(/^C0 01 DB DC DB DD( \w\w){4} C0$/);
  fc.assert(
    fc.property(bytes(1), (body) => void expect(encodeFrame(body)).toEqual(framed(body))),
    seeded,
  );
});

describe('the frame reader', () => {
  const sound = bytesOf('81 01 00 00');

  test.for([
    ['a bad CRC', framed(sound, 1)],
    ['a bad escape', bytesOf('C0 01 DB 02 DB 03 04 05 06 07 C0')],
    ['a bad escape', bytesOf('C0 01 02 03 04 05 DB')],
    ['too few bytes', bytesOf('C0 00 00 00 00 C0')],
    ['too many bytes', framed(new Uint8Array(13))],
  ] as const)('reports %s once, and reads the next frame', ([damage, wire]) => {
    const frames = new FrameReader(16).push(Uint8Array.from([...wire, ...framed(sound)]));
    expect(frames).toEqual([{ damage }, { body: sound }]);
  });

  test('takes a frame of exactly its limit, and passes over empty ones', () => {
    const body = new Uint8Array(12).fill(0xc0);
    expect(new FrameReader(16).push(Uint8Array.from([0xc0, 0xc0, ...framed(body), 0xc0]))).toEqual([
      { body },
    ]);
  });

  test('reports an endless frame without waiting for its end', () => {
    expect(new FrameReader().push(new Uint8Array(1_000_000))).toEqual([{ damage: 'too many bytes' }]);
  });

  test('finds every frame after any noise, however the stream is cut', () => {
    const stream = fc.array(fc.tuple(bytes(0), bytes(1)), { maxLength: 5 });
    const property = fc.property(stream, fc.integer({ min: 1, max: 50 }), (parts, size) => {
      const wire = Uint8Array.from(parts.flatMap(([noise, body]) => [...noise, ...encodeFrame(body)]));
      const reader = new FrameReader();
      const found = [];
      for (let at = 0; at < wire.length; at += size) found.push(...reader.push(wire.subarray(at, at + size)));
      expect(found.filter((frame) => 'body' in frame)).toEqual(parts.map(([, body]) => ({ body })));
    });
    fc.assert(property, seeded);
  });

  test('never takes a frame with a flipped bit for sound', () => {
    const property = fc.property(bytes(1), fc.nat(), fc.nat(7), (body, place, bit) => {
      const wire = encodeFrame(body);
      wire[place % wire.length] ^= 1 << bit;
      expect(new FrameReader().push(wire).filter((frame) => 'body' in frame)).toEqual([]);
    });
    fc.assert(property, seeded);
  });
});
