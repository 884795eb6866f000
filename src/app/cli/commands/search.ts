import type { SearchOptions } from '../actions/search.ts';
import {
  type CommandDefinition,
  depthOption,
  deviceOptions,
  nodesOption,
  positionFiles,
  positionOptions,
} from '../command.ts';

export const search: CommandDefinition<SearchOptions> = {
  name: 'search',
  summary: "run the core's own search",
  description: "Runs the core's alpha-beta search on each position, with no host search above it.",
  files: positionFiles(),
  options: () => [
    depthOption('plies before quiescence').makeOptionMandatory(),
    nodesOption(),
    ...positionOptions(),
    ...deviceOptions(),
  ],
  examples: [
    'search --depth 3 --fen "6rk/6pp/8/6N1/8/8/8/K7 w - -"',
    'search --depth 3 wac.epd --first 20 --json',
  ],
  load: () => import('../actions/search.ts'),
};
