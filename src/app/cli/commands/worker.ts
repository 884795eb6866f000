import type { CommandDefinition } from '../command.ts';

export const worker: CommandDefinition<never> = {
  name: 'worker',
  summary: 'not built yet',
  description: 'Not built yet.',
  options: () => [],
  examples: ['worker'],
  load: () => Promise.reject(new Error('Not built yet.')),
};
