import { defineOption } from '../option.ts';
import { circuit } from './circuit.ts';
import { twin } from './twin.ts';

export const safeCaptures = defineOption({
  name: 'safeCaptures',
  doc: 'In quiescence, skip captures of a lesser piece that is defended. Needs split arrays.',
  settings: {},
  circuit,
  twin,
});
