import { CRC } from './codes.ts';

const BYTE_STEPS = Int32Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? CRC.polynomial : 0);
  return value;
});

/** The CRC-32 of Ethernet and zlib. */
export function crc32(bytes: Uint8Array): number {
  let value: number = CRC.seed | 0;
  for (let index = 0; index < bytes.length; index++) {
    value = (value >>> 8) ^ BYTE_STEPS[(value ^ bytes[index]) & 0xff];
  }
  return ~value >>> 0;
}
