import type { CommandDefinition, GlobalOptions } from '../command.ts';

export const designs: CommandDefinition<GlobalOptions> = {
  name: 'designs',
  summary: 'list the preset designs',
  description: 'Lists the presets that --design takes. With --design, checks and lists that design alone.',
  options: () => [],
  examples: ['designs', 'designs --design my-design.json'],
  load: () => import('../actions/designs.ts'),
};
