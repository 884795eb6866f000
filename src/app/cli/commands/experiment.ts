import type { CommandDefinition } from '../command.ts';

export const experiment: CommandDefinition<never> = {
  name: 'experiment',
  summary: 'not built yet',
  description: 'Not built yet.',
  options: () => [],
  examples: ['experiment'],
  load: () => Promise.reject(new Error('Not built yet.')),
};
