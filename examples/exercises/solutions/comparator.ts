import { defineModule, mux, Struct, UInt } from 'cassius/hdl';

const Contender = Struct({ square: UInt(6), priority: UInt(3) });

export default defineModule('comparator', {
  inputs: { lower: Contender, upper: Contender },
  outputs: { best: Contender },
  body(m, io) {
    io.best.set(mux(io.upper.priority.gt(io.lower.priority), io.upper, io.lower));
  },
});
