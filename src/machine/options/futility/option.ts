import { defineOption } from '../option.ts';
import { circuit } from './circuit.ts';
import { twin } from './twin.ts';

const DEPTH = { least: 0, most: 7 };

export const futility = defineOption({
  name: 'futility',
  doc: 'Near the horizon, trust a static score that is far outside the window.',
  settings: {
    margin: { least: 1, most: 1000, usual: 120, doc: 'Centipawns for each ply of depth.' },
    cutDepth: {
      ...DEPTH,
      usual: 3,
      doc: 'The greatest depth at which a node far above beta returns at once.',
    },
    skipDepth: {
      ...DEPTH,
      usual: 1,
      doc: 'The greatest depth at which a node far below alpha tries only forcing moves.',
    },
  },
  circuit,
  twin,
  reasons: {
    farAhead: 'The static score is far above beta.',
    farBehind: 'The static score is far below alpha, so only forcing moves are tried.',
  },
});
