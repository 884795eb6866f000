import { Bool, defineModule, mux, UInt } from 'cassius/hdl';

export const counter = defineModule('counter', {
  doc: 'Counts from 0 to 9, and starts again.',
  inputs: { enable: Bool },
  outputs: { digit: UInt(4), carry: Bool },
  body(m, io) {
    const { count } = m.regs({ count: UInt(4) });
    const { atNine } = m.name({ atNine: count.eq(9) });
    m.when(io.enable, () => count.set(mux(atNine, 0, count.add(1))));
    io.digit.set(count);
    io.carry.set(io.enable.and(atNine));
  },
});
