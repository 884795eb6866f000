import { defineModule } from 'cassius/hdl';
import { arbiterPorts } from './ports.ts';

export const arbiter = defineModule('arbiter', {
  ...arbiterPorts,
  body(_, io) {
    // Your circuit goes here. This one never finds anything.
    io.found.set(false);
    io.winner.set(0);
  },
});
