import type { CommandDefinition } from '../command.ts';

export const query: CommandDefinition<never> = {
  name: 'query',
  summary: 'not built yet',
  description: 'Not built yet.',
  options: () => [],
  examples: ['query'],
  load: () => Promise.reject(new Error('Not built yet.')),
};
