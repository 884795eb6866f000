import { Bool, defineModule } from '../../src/compiler/hdl/index.ts';
import { AxiStream, Byte } from '../../src/machine/hardware/link/bytes.ts';

/** A tiny stand-in for the core, which answers each byte with its complement. */
export const echoCore = defineModule('core', {
  inputs: { s_axis: AxiStream },
  outputs: { m_axis: AxiStream },
  body(m, { s_axis, m_axis }) {
    const { held, holding } = m.regs({ held: Byte, holding: Bool });
    s_axis.tready.set(holding.not());
    m.when(holding.not(), () => held.set(s_axis.tdata.not()));
    holding.set(holding.unless(m_axis.tready).or(s_axis.tvalid.unless(holding)));
    m_axis.tdata.set(held);
    m_axis.tvalid.set(holding);
  },
});
