import { InvalidArgumentError, Option } from 'commander';
import { EXPERIMENTS } from '../../../host/lab/experiments/catalogue.ts';
import type { ExperimentOptions } from '../actions/experiment.ts';
import { type CommandDefinition, OutputOption, positionOptions, wholeNumber } from '../command.ts';
import { engineOptions } from '../engineSetup.ts';
import { concurrencyOption, MAX_DEPTH, MAX_GAMES, openingOptions } from './matchOptions.ts';

function depthList(text: string): number[] {
  const depths = text.split(',').flatMap((part) => {
    const [, first, last = first] = (/^\s*(\d+)(?:-(\d+))?\s*$/.exec(part) ?? []) as (string | undefined)[];
    const [least, most] = [Number(first), Number(last)];
    if (!(least >= 1 && least <= most && most <= MAX_DEPTH))
      throw new InvalidArgumentError(`It must be depths from 1 to ${MAX_DEPTH}, as in 2-7 or 4,6.`);
    return Array.from({ length: most - least + 1 }, (_, index) => least + index);
  });
  return [...new Set(depths)].sort((a, b) => a - b);
}

export const experiment: CommandDefinition<ExperimentOptions> = {
  name: 'experiment',
  summary: 'repeat a classic experiment',
  description: [
    'Prints a table, and writes it as text, as CSV and as an SVG plot. The same command resumes a run that was interrupted.',
    '',
    ...EXPERIMENTS.map(({ name, summary }) => `  ${name.padEnd(10)}${summary}`),
  ].join('\n'),
  files: "the experiment's name, and then its position files, if it takes any",
  options: () => [
    new OutputOption('--out <dir>', 'the folder for the results and the state').default('experiment-out'),
    new Option('--depths <list>', 'the depths to compare, as 2-7 or 4,6').argParser(depthList),
    new Option('--games <n>', 'for each pair of depths (default: 100)').argParser(wholeNumber(1, MAX_GAMES)),
    new Option('--only <search>', 'compare the orderings of one search alone').choices(['core', 'host']),
    new Option('--no-luts', 'leave out the synthesis of each ordering, which takes minutes'),
    ...openingOptions(),
    concurrencyOption('one a core'),
    ...positionOptions(),
    ...engineOptions(),
  ],
  examples: [
    'experiment ordering bratko-kopec.epd --depths 3,4',
    'experiment depth',
    'experiment depth --depths 2-4 --games 20 --out quick',
  ],
  load: () => import('../actions/experiment.ts'),
};
