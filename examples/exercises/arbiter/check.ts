import { test } from 'node:test';
import { simulate } from 'cassius/hdl';
import { answerBeside } from '../answer.ts';

const { arbiter }: typeof import('./solution.ts') = await import(answerBeside(import.meta.url).href);

const INDEXES = [0, 1, 2, 3, 4, 5, 6, 7];

test('it finds a lone request, and none among zeros', async () => {
  const sim = await simulate(arbiter);
  sim.expect({ found: false });
  for (const winner of INDEXES) {
    sim.poke({ priorities: INDEXES.map((index) => (index === winner ? 1 : 0)) });
    sim.expect({ found: true, winner });
  }
  sim.close();
});

test('the highest priority wins, and the lowest index among equals', async () => {
  const sim = await simulate(arbiter);
  // A large odd stride visits a spread of the 8^8 inputs.
  for (let octal = 1; octal < 8 ** 8; octal += 40_503) {
    const priorities = INDEXES.map((index) => (octal >> (3 * index)) & 7);
    sim.poke({ priorities });
    sim.expect({ found: true, winner: priorities.indexOf(Math.max(...priorities)) });
  }
  sim.close();
});
