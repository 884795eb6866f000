import { cosimulate } from 'cassius';
import { expect, test } from 'vitest';
import { needs } from '../support/programs.ts';
import { example } from './support.ts';

test('the search of examples/search agrees with its twin', async (context) => {
  needs(context, 'iverilog');
  const positions = [
    '7k/5K2/6P1/8/8/8/8/8 w - - 0 1', // stalemates, checks and illegal moves
    'k7/2P5/1K6/8/8/8/8/8 w - - 0 1', // a mate by promotion
    '6k1/8/8/8/8/8/5PPP/r5K1 w - - 0 1', // mated
  ];
  const report = await cosimulate({ design: example('search/design.ts'), device: 'icarus', positions });
  expect(report).toEqual({ positions: 3, failures: [] });
});
