import type { CommandDefinition } from '../command.ts';

export const book: CommandDefinition<never> = {
  name: 'book',
  summary: 'not built yet',
  description: 'Not built yet.',
  options: () => [],
  examples: ['book'],
  load: () => Promise.reject(new Error('Not built yet.')),
};
