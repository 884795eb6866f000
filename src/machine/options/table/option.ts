import { defineOption } from '../option.ts';
import { circuit } from './circuit.ts';
import { twin } from './twin.ts';

const SIZES = Array.from({ length: 15 }, (_, power) => 64 << power);

export const table = defineOption({
  name: 'table',
  doc: 'A transposition table in block RAM.',
  settings: {
    entries: { among: SIZES, usual: 1024, doc: 'How many positions it holds.' },
    keyBits: { among: [32, 48], doc: "The width of its keys: 32, the default, or Belle's 48." },
  },
  circuit,
  twin,
  reasons: {
    settled: 'The table has a score that will do.',
    restarts: 'The hash move has had its turn, so the moves start again.',
  },
});
