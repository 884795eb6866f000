import type { CommandDefinition } from '../command.ts';

export const match: CommandDefinition<never> = {
  name: 'match',
  summary: 'not built yet',
  description: 'Not built yet.',
  options: () => [],
  examples: ['match'],
  load: () => Promise.reject(new Error('Not built yet.')),
};
