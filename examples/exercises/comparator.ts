/**
 * Two squares ask to be the victim, each with a `priority`. Pass on the one with
 * the higher priority, and the `lower` one if they are equal. `a.gt(b)` compares
 * two numbers. `mux(condition, a, b)`, from `cassius/hdl`, chooses between two
 * values, whole structs too.
 */
import { defineModule, Struct, UInt } from 'cassius/hdl';

const Contender = Struct({ square: UInt(6), priority: UInt(3) });

export default defineModule('comparator', {
  inputs: { lower: Contender, upper: Contender },
  outputs: { best: Contender },
  body(m, io) {
    io.best.set(io.lower);
  },
});
