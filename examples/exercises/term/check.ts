import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cosimulate, type CosimOptions } from 'cassius';
import { answerBeside } from '../answer.ts';

const positions = [
  '4k3/8/8/3N4/4P3/8/8/4K3 w - -', // defended from the right
  '4k3/8/6N1/5P2/8/8/8/4K3 w - -', // from the left
  '4k3/8/8/2N1N3/1P1P4/8/8/4K3 w - -', // two, one of them defended twice
  '4k3/8/8/1N6/1P6/8/8/4K3 w - -', // not defended
  '4k3/8/8/N7/1P6/4N3/3P4/4K3 w - -', // not on forward squares
  '4k3/8/8/4p3/3n4/8/8/4K3 w - -', // Black's
];

test('the circuit scores as the software does', async () => {
  const device = process.env.DEVICE as CosimOptions['device'];
  const { failures } = await cosimulate({
    design: answerBeside(import.meta.url),
    device,
    positions,
    checks: ['eval'],
  });
  assert.deepEqual(failures, []);
});
