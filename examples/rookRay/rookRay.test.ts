import { simulate } from 'cassius/hdl';
import { expect, test } from 'vitest';
import { rookRay } from './rookRay.ts';

const OCCUPANTS = { '.': 'empty', R: 'rook', P: 'friend', p: 'enemy' } as const;

test.for([
  ['R.......', '.xxxxxxx'],
  ['.R..p...', '..xxx...'],
  ['.R..P...', '..xx....'],
  ['R.R.p..R', '.x.xx...'],
])('on %s the ray reaches %s', async ([rank, targets]) => {
  const sim = await simulate(rookRay);
  sim.poke({ rank: [...rank].map((letter) => OCCUPANTS[letter as keyof typeof OCCUPANTS]) });
  const reached = Number(sim.peek('targets'));
  expect([...rank].map((_, file) => ((reached >> file) & 1 ? 'x' : '.')).join('')).toBe(targets);
  sim.close();
});
