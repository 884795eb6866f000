/** Loading a control store over the link. docs/hardware/protocol.md lays out the request. */
import { crc32 } from './crc.ts';
import { bufferedSize, putNumber } from './requests.ts';

/** The id of a store that is being loaded, which is no program's. */
export const NO_PROGRAM = 0;

const WORD_BYTES = 8;

/** Words are 16 hexadecimal digits. */
function bytesOf(words: readonly string[]): number[] {
  return words.flatMap((word) =>
    Array.from({ length: WORD_BYTES }, (_, index) =>
      Number((BigInt(`0x${word}`) >> BigInt(8 * index)) & 0xffn),
    ),
  );
}

export function programIdOf(words: readonly string[]): number {
  return crc32(Uint8Array.from(bytesOf(words))) || 1;
}

export function describeProgram(id: number): string {
  return id.toString(16).padStart(8, '0');
}

export function encodeLoad(address: number, id: number, words: readonly string[]): number[] {
  const payload: number[] = [];
  putNumber(payload, address, 2);
  putNumber(payload, id, 4);
  return [...payload, ...bytesOf(words)];
}

/** The payloads that load a program. Only the last gives its id, so a load that breaks off is never taken for it. */
export function encodeLoads(words: readonly string[], bufferBytes: number): number[][] {
  const size = Math.floor((bufferBytes - bufferedSize(encodeLoad(0, NO_PROGRAM, []))) / WORD_BYTES);
  const count = Math.ceil(words.length / size);
  return Array.from({ length: count }, (_, index) => {
    const id = index === count - 1 ? programIdOf(words) : NO_PROGRAM;
    return encodeLoad(index * size, id, words.slice(index * size, (index + 1) * size));
  });
}
