import { defineOption } from '../option.ts';
import { circuit } from './circuit.ts';
import { twin } from './twin.ts';

export const reductions = defineOption({
  name: 'reductions',
  doc: 'Search late quiet moves less deeply, and again in full if they beat alpha.',
  settings: {
    depth: { least: 2, most: 7, usual: 3, doc: 'The least depth at which a node reduces.' },
    after: { least: 1, most: 31, usual: 3, doc: 'How many quiet moves are searched in full first.' },
    reduction: { least: 1, most: 4, usual: 1, doc: 'The plies by which a late move is searched less.' },
  },
  circuit,
  twin,
  reasons: {
    reducedCheck: 'It gives check, so it is taken back, to be made again unreduced.',
    surprise: 'The reduced move beats alpha, so it is searched again in full.',
  },
});
