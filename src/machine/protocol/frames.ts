/** A frame on the wire is its body and the body's CRC, SLIP-coded. */
import { CRC, SLIP } from './codes.ts';
import { crc32 } from './crc.ts';

/** Room for the longest reply, CRC included, to grow to several times its size. */
export const MAX_FRAME_BYTES = 4096;

/** The CRC of any body followed by its own CRC. */
const CRC_OF_SOUND_FRAME = ~CRC.residue >>> 0;

export function encodeFrame(body: Uint8Array): Uint8Array {
  const wire: number[] = [SLIP.end];
  const put = (byte: number): void => {
    if (byte === SLIP.end) wire.push(SLIP.escape, SLIP.escapedEnd);
    else if (byte === SLIP.escape) wire.push(SLIP.escape, SLIP.escapedEscape);
    else wire.push(byte);
  };
  for (let index = 0; index < body.length; index++) put(body[index]);
  const check = crc32(body);
  for (let index = 0; index < CRC.bytes; index++) put((check >>> (8 * index)) & 0xff);
  wire.push(SLIP.end);
  return new Uint8Array(wire);
}

export type FrameDamage = 'a bad CRC' | 'a bad escape' | 'too few bytes' | 'too many bytes';

/** A sound frame's body, without its CRC, or what was wrong with a frame. */
export type Frame = { readonly body: Uint8Array } | { readonly damage: FrameDamage };

/** Finds the frames in a stream of bytes, however it is cut up. Its memory never grows. */
export class FrameReader {
  private readonly buffer: Uint8Array;
  private length = 0;
  private state: 'plain' | 'escaped' | 'skipping' = 'plain';

  constructor(maxBytes: number = MAX_FRAME_BYTES) {
    this.buffer = new Uint8Array(maxBytes);
  }

  /** Damage is reported once a frame, as soon as it shows, even if the frame never ends. */
  push(bytes: Uint8Array): Frame[] {
    const frames: Frame[] = [];
    for (let index = 0; index < bytes.length; index++) {
      const frame = bytes[index] === SLIP.end ? this.endFrame() : this.take(bytes[index]);
      if (frame) frames.push(frame);
    }
    return frames;
  }

  private take(byte: number): Frame | null {
    if (this.state === 'skipping') return null;
    if (this.state === 'escaped') {
      this.state = 'plain';
      if (byte === SLIP.escapedEnd) return this.store(SLIP.end);
      return byte === SLIP.escapedEscape ? this.store(SLIP.escape) : this.skipFrame('a bad escape');
    }
    if (byte !== SLIP.escape) return this.store(byte);
    this.state = 'escaped';
    return null;
  }

  private store(byte: number): Frame | null {
    if (this.length === this.buffer.length) return this.skipFrame('too many bytes');
    this.buffer[this.length++] = byte;
    return null;
  }

  private skipFrame(damage: FrameDamage): Frame {
    this.state = 'skipping';
    return { damage };
  }

  private endFrame(): Frame | null {
    const { state, length } = this;
    this.state = 'plain';
    this.length = 0;
    if (state === 'escaped') return { damage: 'a bad escape' };
    if (state === 'skipping' || length === 0) return null;
    if (length <= CRC.bytes) return { damage: 'too few bytes' };
    if (crc32(this.buffer.subarray(0, length)) !== CRC_OF_SOUND_FRAME) return { damage: 'a bad CRC' };
    return { body: this.buffer.slice(0, length - CRC.bytes) };
  }
}
