import { defineOption } from '../option.ts';
import { circuit } from './circuit.ts';
import { twin } from './twin.ts';

const WORTH = { least: 1, most: 2000, doc: 'What taking one is worth.' };

export const delta = defineOption({
  name: 'delta',
  doc: 'In quiescence, skip captures that cannot bring the score up to alpha.',
  settings: {
    margin: { least: 0, most: 2000, usual: 150, doc: 'What a capture may gain beyond its prey.' },
    pawn: { ...WORTH, usual: 140 },
    knight: { ...WORTH, usual: 420 },
    bishop: { ...WORTH, usual: 430 },
    rook: { ...WORTH, usual: 740 },
    queen: { ...WORTH, usual: 1440 },
  },
  circuit,
  twin,
});
