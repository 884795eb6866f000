/**
 * The eight squares of a rank each ask with a priority from 1 to 7, or do not ask,
 * which is 0. `io.priorities.items` is an array of them. Say whether any asks, and
 * which wins: the highest priority, and the lowest index among equals. A chain of
 * seven comparators is right, but three rounds are faster.
 */
import { Bool, defineModule, UInt, Vec } from 'cassius/hdl';

export default defineModule('arbiter', {
  inputs: { priorities: Vec(8, UInt(3)) },
  outputs: { found: Bool, winner: UInt(3) },
  body(m, io) {
    io.found.set(io.priorities.items[0].any());
    io.winner.set(0);
  },
});
