import { Option } from 'commander';
import type { ExploreOptions } from '../actions/explore.ts';
import { type CommandDefinition, OutputOption, wholeNumber } from '../command.ts';

export const explore: CommandDefinition<ExploreOptions> = {
  name: 'explore',
  summary: 'watch the circuit find a move, in a browser',
  description:
    'Serves the teaching page on 127.0.0.1, or writes it as a static site. The page runs the compiled circuit ' +
    'of every preset, and of your own design if --design names one.',
  options: () => [
    new Option(
      '--port <n>',
      'the port; 0 takes any free one (default: 8064, or any if that is taken)',
    ).argParser(wholeNumber(0, 65535)),
    new OutputOption('--out <dir>', 'write the site to this folder instead').conflicts('port'),
  ],
  examples: ['explore', 'explore --design my-design.ts --port 8080', 'explore --out site'],
  load: () => import('../actions/explore.ts'),
};
