import { Bits, Bool, flipped, Stream, Struct, type ValueOf } from '../../../compiler/hdl/index.ts';
import { crcStep } from '../../../compiler/hdl/parts/crc.ts';
import { CRC } from '../../protocol/codes.ts';

export const Byte = Bits(8);
export type Byte = ValueOf<typeof Byte>;

/** A stream of bytes under the names that AXI gives them. */
export const AxiStream = Struct({ tdata: Byte, tvalid: Bool, tready: flipped(Bool) });

/** A frame is its bytes and then one entry with `ends` set, whose byte means nothing. */
export const FrameEntry = Struct({ octet: Byte, ends: Bool });

export const Frames = Stream(FrameEntry);
export type Frames = ValueOf<typeof Frames>;

export const Crc = Bits(32);

export function crcAfter(crc: Bits<32>, octet: Byte): Bits<32> {
  return crcStep(crc, octet, CRC.polynomial);
}

/** What starts every frame. */
export const Header = Struct({ kind: Byte, tag: Byte, epoch: Byte });
export type Header = ValueOf<typeof Header>;
