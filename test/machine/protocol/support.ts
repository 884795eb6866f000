import { crc32 } from 'node:zlib';

export const hex = (bytes: Iterable<number>) =>
  [...bytes].map((byte) => byte.toString(16).padStart(2, '0').toUpperCase()).join(' ');

export const bytesOf = (text: string) => new Uint8Array(Buffer.from(text.replace(/\s/g, ''), 'hex'));

export const littleEndian = (value: number | bigint, size: number) =>
  Array.from({ length: size }, (_, index) => Number(BigInt.asUintN(8, BigInt(value) >> BigInt(8 * index))));

/** Frames a body as docs/hardware/protocol.md says, with zlib's CRC and none of the codec's code. */
export function framed(body: Iterable<number>, crcError = 0) {
  const checked = [...body, ...littleEndian((crc32(Uint8Array.from(body)) ^ crcError) >>> 0, 4)];
  const escapes: Record<number, number[]> = { 0xc0: [0xdb, 0xdc], 0xdb: [0xdb, 0xdd] };
  return Uint8Array.from([0xc0, ...checked.flatMap((byte) => escapes[byte] ?? byte), 0xc0]);
}

export const resultBlock = ({ score = 0, move = 0, nodes = 0, movesMade = 0, cycles = 0 }) => [
  ...littleEndian(score, 2),
  ...littleEndian(move, 2),
  ...[nodes, movesMade, cycles].flatMap((count) => littleEndian(count, 8)),
];
