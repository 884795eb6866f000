import { InvalidArgumentError, Option } from 'commander';
import { type Part, PARTS } from '../../../host/lab/bench/parts.ts';
import type { BenchOptions } from '../actions/bench.ts';
import {
  type CommandDefinition,
  depthOption,
  nonEmpty,
  OutputOption,
  positionFiles,
  positionOptions,
} from '../command.ts';

function parts(text: string): Part[] {
  const named = text.split(',').map((name) => name.trim());
  const unknown = named.find((name) => !PARTS.some((part) => part === name));
  if (unknown === undefined) return PARTS.filter((part) => named.includes(part));
  throw new InvalidArgumentError(`There is no part "${unknown}". Choose from ${PARTS.join(', ')}.`);
}

export const bench: CommandDefinition<BenchOptions> = {
  name: 'bench',
  summary: 'measure cycles, area and speed, beside their peers',
  description:
    "Measures a design's cycles a node, by state; the model beside Stockfish; the simulators beside Verilator; " +
    'its LUTs and logic levels; and pocket on an iCE40. With an empty cache, the last two take a quarter of an hour.',
  files: positionFiles(),
  options: () => [
    depthOption('plies before quiescence').default(3),
    ...positionOptions(),
    new Option(
      '--openings <file>',
      'many positions, for 128 lanes at depth 2 (default: the others)',
    ).argParser(nonEmpty),
    new Option('--only <parts>', `some of ${PARTS.join(',')}`).argParser(parts),
    new Option('--stockfish <command>', "the model's peer").default('stockfish').argParser(nonEmpty),
    new OutputOption(
      '--markdown <file>',
      'also write the tables there: a new file, or between its bench comments',
    ),
  ],
  examples: ['bench wac.epd --only cycles', 'bench wac.epd --openings noob_2moves.epd --markdown figures.md'],
  load: () => import('../actions/bench.ts'),
};
