import { defineDesign } from 'cassius';
import { answerBeside } from '../answer.ts';
import { victimSquare } from './square.ts';

const { ray }: typeof import('./solution.ts') = await import(answerBeside(import.meta.url).href);

export const square = victimSquare(ray);

export default defineDesign({
  name: 'mySquare',
  extends: 'pocket',
  generator: { arrays: 'split' },
  parts: { victimSquare: { module: square, twin: 'stock' } },
});
