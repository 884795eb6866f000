import type { CommandDefinition } from '../command.ts';

export const tune: CommandDefinition<never> = {
  name: 'tune',
  summary: 'not built yet',
  description: 'Not built yet.',
  options: () => [],
  examples: ['tune'],
  load: () => Promise.reject(new Error('Not built yet.')),
};
