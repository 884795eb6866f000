import {
  Bool,
  bitsFor,
  choose,
  defineModule,
  fires,
  mux,
  Stream,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition } from '../../../compiler/hdl/index.ts';
import { CRC, REPLY_BIT, REQUEST_CODES, SLIP } from '../../protocol/codes.ts';
import { AxiStream, Byte, Crc, crcAfter, FrameEntry, Header } from './bytes.ts';

const SHORTEST_FRAME = Header.width / 8 + CRC.bytes;

const inputs = { line: AxiStream };
const outputs = { requests: Stream(FrameEntry), arrived: Bool, header: Header };

export function receiver(bufferBytes: number): ModuleDefinition<typeof inputs, typeof outputs> {
  // One bit more than an address tells a full buffer from an empty one.
  const Pointer = UInt(bitsFor(bufferBytes));
  return defineModule('receiver', {
    doc: `Undoes SLIP and queues the requests. A frame is written as it comes, and only becomes visible, without
      its CRC, once that has proved right. Aborts and polls are announced but never queued.`,
    inputs,
    outputs,
    portDocs: { arrived: 'A sound frame with this header has just ended.' },
    body(m, { line, requests, arrived, header }) {
      const buffer = m.memory('buffer', FrameEntry, bufferBytes, { blockRam: true });
      const address = (pointer: UInt): UInt => pointer.truncate(buffer.address.width);
      const { written, queued, taken, offering } = m.regs({
        written: Pointer,
        queued: Pointer,
        taken: Pointer,
        offering: Bool,
      });
      const { escaped, length, tooLong, head } = m.regs({
        escaped: Bool,
        length: UInt(3),
        tooLong: Bool,
        head: Header,
      });
      const crc = m.reg('crc', Crc, { init: CRC.seed });

      const { full, drained } = m.name({
        full: written.xor(taken).eq(bufferBytes),
        drained: queued.eq(taken),
      });
      // A frame that fills the buffer by itself would never leave it, so the rest of it is swallowed.
      line.tready.set(full.not().or(drained));
      const accepted = line.tvalid.and(line.tready);
      const { frameEnds, hasByte, octet } = m.name({
        frameEnds: accepted.and(line.tdata.eq(SLIP.end)),
        hasByte: accepted.and(line.tdata.ne(SLIP.end), line.tdata.ne(SLIP.escape)),
        octet: choose(
          Byte,
          [
            [escaped.and(line.tdata.eq(SLIP.escapedEnd)), SLIP.end],
            [escaped.and(line.tdata.eq(SLIP.escapedEscape)), SLIP.escape],
          ],
          line.tdata,
        ),
      });

      const isSound = crc
        .eq(CRC.residue)
        .and(length.eq(SHORTEST_FRAME))
        .unless(tooLong, head.kind.and(REPLY_BIT).any());
      arrived.set(frameEnds.and(isSound));
      header.set(head);
      const { queues, stores, crcStart } = m.name({
        queues: arrived.unless(head.kind.eq(REQUEST_CODES.abort), head.kind.eq(REQUEST_CODES.poll)),
        stores: hasByte.unless(full),
        crcStart: written.sub(CRC.bytes),
      });
      const slot = m.wire('slot', mux(frameEnds, crcStart, written));

      m.when(accepted, () => escaped.set(line.tdata.eq(SLIP.escape)));
      m.when(frameEnds, () => {
        crc.set(CRC.seed);
        length.set(0);
        tooLong.set(false);
      }).elseWhen(hasByte, () => {
        crc.set(crcAfter(crc, octet));
        m.when(full, () => tooLong.set(true));
        m.when(length.ne(SHORTEST_FRAME), () => length.set(length.add(1)));
        [head.kind, head.tag, head.epoch].forEach((field, index) =>
          m.when(length.eq(index), () => field.set(octet)),
        );
      });
      m.when(stores.or(queues), () => {
        buffer.write(address(slot), { octet, ends: frameEnds });
        written.set(slot.add(1));
      }).elseWhen(frameEnds, () => written.set(queued));
      m.when(queues, () => queued.set(slot.add(1)));

      const { fetches } = m.name({ fetches: offering.not().or(fires(requests)).unless(drained) });
      m.when(fetches, () => taken.set(taken.add(1)));
      offering.set(fetches.or(offering.unless(requests.ready)));
      requests.valid.set(offering);
      requests.data.set(buffer.read('entry', address(taken), fetches));
    },
  });
}
