import { Bits, Bool, defineModule, UInt } from 'cassius/hdl';

export default defineModule('mask', {
  inputs: { found: Bits(8), close: Bool, square: UInt(3), reopen: Bool },
  outputs: { asking: Bits(8) },
  body(m, io) {
    const closed = m.reg('closed', Bits(8));
    const chosen = Bits(8).of(1).shl(io.square);
    m.when(io.reopen, () => closed.set(0)).elseWhen(io.close, () =>
      closed.set(closed.or(chosen)),
    );
    io.asking.set(io.found.and(closed.not()));
  },
});
