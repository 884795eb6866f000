import { expect, test } from 'vitest';
import { openEngine } from '../../../src/host/cluster/openEngine.ts';
import { needs } from '../../support/programs.ts';
import { FENS, gameOf } from './engines.ts';

const GAMES = [...FENS.map((fen) => gameOf(fen)), gameOf(FENS[1], 'f6e8 c3b1 e8f6')];

async function decisions(device) {
  const engine = openEngine({ design: 'brutus', device });
  engine.setOption('CoreDepth', '3');
  engine.setOption('JobsInFlight', '1');
  const found = [];
  try {
    for (const game of GAMES) {
      const { moves, score, nodes, cycles } = await engine.think(game, { depth: 6 }).decision;
      expect(cycles === null).toBe(device === 'model');
      found.push({ moves, score, nodes });
    }
  } finally {
    await engine.close();
  }
  return found;
}

test("sim gives the model's moves, scores and node counts", async () => {
  expect(await decisions('sim')).toEqual(await decisions('model'));
});

test('so does verilator', async (context) => {
  needs(context, 'verilator');
  expect(await decisions('verilator')).toEqual(await decisions('model'));
});
