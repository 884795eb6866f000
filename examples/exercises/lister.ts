/**
 * List the legal moves with three states. `idle` waits for `start`. In `select`, if
 * the generator `hasMove`, raise `make` and go to `test`; otherwise raise `done`
 * and go back to `idle`. `test` raises `unmake`, and `lists` too unless the move
 * was `illegal`, and goes to `select`. A state may have an action `during` it, and
 * takes the first of its `exits` whose `if` holds.
 */
import { Bool, defineModule, Struct } from 'cassius/hdl';

export default defineModule('lister', {
  inputs: { start: Bool, hasMove: Bool, illegal: Bool },
  outputs: { does: Struct({ make: Bool, unmake: Bool, lists: Bool, done: Bool }) },
  body(m, io) {
    const { make, unmake, lists, done } = m.strobes(
      'make',
      'unmake',
      'lists',
      'done',
    );
    m.fsm('state', {
      idle: { exits: [{ if: io.start, goto: 'select' }] },
      select: { exits: [{ do: done, goto: 'idle' }] },
    });
    io.does.set({ make, unmake, lists, done });
  },
});
