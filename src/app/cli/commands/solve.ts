import type { CommandDefinition } from '../command.ts';

export const solve: CommandDefinition<never> = {
  name: 'solve',
  summary: 'not built yet',
  description: 'Not built yet.',
  options: () => [],
  examples: ['solve'],
  load: () => Promise.reject(new Error('Not built yet.')),
};
