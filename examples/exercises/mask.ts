/**
 * An array would find the same squares for ever. Keep a bit for each square of a
 * rank, and let only the open ones of those `found` go on `asking`. At a clock
 * edge, `close` closes `square`, and `reopen` opens them all, even if `close` is
 * high too. A register keeps its value unless `m.when(condition, () => …)` sets it.
 */
import { Bits, Bool, defineModule, UInt } from 'cassius/hdl';

export default defineModule('mask', {
  inputs: { found: Bits(8), close: Bool, square: UInt(3), reopen: Bool },
  outputs: { asking: Bits(8) },
  body(m, io) {
    const closed = m.reg('closed', Bits(8));
    m.when(io.reopen, () => closed.set(0));
    io.asking.set(io.found);
  },
});
