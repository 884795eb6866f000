import { defineDesign } from 'cassius';
import victim from './victim.ts';

export default defineDesign({
  name: 'mySquare',
  extends: 'pocket',
  generator: { arrays: 'split' },
  parts: { victimSquare: { module: victim, twin: 'stock' } },
});
