import type { CommandDefinition } from '../command.ts';

export const engine: CommandDefinition<never> = {
  name: 'engine',
  summary: 'not built yet',
  description: 'Not built yet.',
  options: () => [],
  examples: ['engine'],
  load: () => Promise.reject(new Error('Not built yet.')),
};
