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
      select: {
        exits: [
          { if: io.hasMove, do: make, goto: 'test' },
          { do: done, goto: 'idle' },
        ],
      },
      test: {
        during: unmake,
        exits: [
          { if: io.illegal, goto: 'select' },
          { do: lists, goto: 'select' },
        ],
      },
    });
    io.does.set({ make, unmake, lists, done });
  },
});
