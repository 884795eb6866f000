import { Bool, choose, defineModule, mux, Stream, UInt } from '../../../compiler/hdl/index.ts';
import { CRC, SLIP } from '../../protocol/codes.ts';
import { AxiStream, Byte, Crc, crcAfter, FrameEntry } from './bytes.ts';

export const transmitter = defineModule('transmitter', {
  doc: 'Adds the CRC to each reply and sends it in SLIP.',
  inputs: { replies: Stream(FrameEntry) },
  outputs: { line: AxiStream },
  body(m, { replies, line }) {
    const { outgoing, sending, escaping, checked } = m.regs({
      outgoing: Byte,
      sending: Bool,
      escaping: Bool,
      checked: UInt(2),
    });
    const { crc } = m.regs({ crc: Crc }, { reset: false });
    const { delimiting, inBody, inCheck } = m.strobes('delimiting', 'inBody', 'inCheck');

    // Feeding the CRC its own low byte shifts it down, which brings up the next byte to send.
    const { free, hasByte, fed } = m.name({
      free: sending.not().or(line.tready),
      hasByte: inBody.and(replies.valid).unless(replies.data.ends).or(inCheck),
      fed: mux(inCheck, crc.truncate(8), replies.data.octet),
    });
    const { octet } = m.name({ octet: mux(inCheck, fed.not(), fed) });
    const { needsEscape } = m.name({
      needsEscape: octet.eq(SLIP.end).or(octet.eq(SLIP.escape)).unless(escaping),
    });
    const { byteSent, opens, bodyEnds } = m.name({
      byteSent: free.and(hasByte).unless(needsEscape),
      opens: free.and(replies.valid),
      bodyEnds: replies.valid.and(replies.data.ends),
    });
    const { checkEnds } = m.name({ checkEnds: byteSent.and(checked.eq(CRC.bytes - 1)) });

    m.fsm('state', {
      idle: { exits: [{ if: opens, do: delimiting, goto: 'body' }] },
      body: { during: inBody, exits: [{ if: bodyEnds, goto: 'check' }] },
      check: { during: inCheck, exits: [{ if: checkEnds, goto: 'close' }] },
      close: { exits: [{ if: free, do: delimiting, goto: 'idle' }] },
    });

    m.when(delimiting, () => crc.set(CRC.seed)).elseWhen(byteSent, () => crc.set(crcAfter(crc, fed)));
    m.when(byteSent.and(inCheck), () => checked.set(checked.add(1)));
    m.when(free, () => sending.set(delimiting.or(hasByte)));
    m.when(free.and(delimiting.or(hasByte)), () => {
      const escaped = mux(octet.eq(SLIP.end), Byte.of(SLIP.escapedEnd), SLIP.escapedEscape);
      outgoing.set(
        choose(
          Byte,
          [
            [delimiting, SLIP.end],
            [needsEscape, SLIP.escape],
            [escaping, escaped],
          ],
          octet,
        ),
      );
      escaping.set(hasByte.and(needsEscape));
    });
    replies.ready.set(inBody.and(byteSent.or(bodyEnds)));
    line.tdata.set(outgoing);
    line.tvalid.set(sending);
  },
});
