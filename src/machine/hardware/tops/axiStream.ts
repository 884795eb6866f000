import { Bool, defineModule, flipped, Struct, type ModuleDefinition } from '../../../compiler/hdl/index.ts';
import type { Design } from '../../design/design.ts';
import { SLIP } from '../../protocol/codes.ts';
import { core } from '../core.ts';
import { Byte } from '../link/bytes.ts';

const Packets = Struct({ tdata: Byte, tvalid: Bool, tready: flipped(Bool), tlast: Bool });

export function axiStreamTop(
  design: Design,
): ModuleDefinition<{ s_axis: typeof Packets }, { m_axis: typeof Packets }> {
  return defineModule('axi_stream', {
    doc: `The core with one packet for each reply: m_axis_tlast marks the delimiter that closes a frame. Requests are
      framed by their own delimiters, so s_axis_tlast may come anywhere, or never.`,
    inputs: { s_axis: Packets },
    outputs: { m_axis: Packets },
    body(m, { s_axis: requests, m_axis: replies }) {
      const { s_axis, m_axis } = m.instance('core', core(design));
      s_axis.set({ tdata: requests.tdata, tvalid: requests.tvalid, tready: requests.tready });

      const { inFrame } = m.regs({ inFrame: Bool });
      const { delimits } = m.name({ delimits: m_axis.tdata.eq(SLIP.end) });
      m.when(m_axis.tvalid.and(replies.tready, delimits), () => inFrame.set(inFrame.not()));
      replies.set({ ...m_axis, tlast: inFrame.and(delimits) });
    },
  });
}
