import { Option } from 'commander';
import type { PerftOptions } from '../actions/perft.ts';
import {
  type CommandDefinition,
  depthOption,
  deviceOptions,
  positionFiles,
  positionOptions,
  wholeNumber,
} from '../command.ts';
import { generatorOptions } from '../generatorFlags.ts';
import { natsOptions } from '../natsFlags.ts';

export const perft: CommandDefinition<PerftOptions> = {
  name: 'perft',
  summary: 'count the leaves of the move tree, and check the count',
  description:
    "Counts the legal move sequences of each position. Checks the count against the file's (D1 20; D2 400), " +
    "or else against the model's. Needs --depth or --max-leaves.",
  files: positionFiles(),
  options: () => [
    depthOption('plies to count'),
    new Option('--max-leaves <n>', 'take each position to its deepest depth within n leaves')
      .argParser(wholeNumber(1))
      .conflicts('depth'),
    new Option('--divide', 'also give the count under each move'),
    ...positionOptions(),
    ...deviceOptions(),
    ...natsOptions(),
    ...generatorOptions(),
  ],
  examples: [
    'perft --depth 3 --divide',
    'perft --max-leaves 100000 perft.epd --device verilator',
    'perft --depth 7 --nats nats://hub:4222',
    'perft --depth 3 --part generator --filelist mine.f --top my_adaptor',
  ],
  load: () => import('../actions/perft.ts'),
};
