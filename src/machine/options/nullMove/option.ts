import { defineOption } from '../option.ts';
import { circuit } from './circuit.ts';
import { twin } from './twin.ts';

export const nullMove = defineOption({
  name: 'nullMove',
  doc: 'Pass, and cut off if a shallower search still reaches beta.',
  settings: {
    depth: { least: 1, most: 7, usual: 2, doc: 'The least depth at which a node passes.' },
    reduction: {
      least: 1,
      most: 4,
      usual: 2,
      doc: 'The plies by which the search after a pass is shallower.',
    },
  },
  circuit,
  twin,
  reasons: { passHolds: 'Even passing reaches beta.' },
});
