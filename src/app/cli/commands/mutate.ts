import { Option } from 'commander';
import type { MutateOptions } from '../actions/mutate.ts';
import { type CommandDefinition, wholeNumber } from '../command.ts';
import { generatorOptions } from '../generatorFlags.ts';

export const mutate: CommandDefinition<MutateOptions> = {
  name: 'mutate',
  summary: 'plant faults in the Verilog, and count those that co-simulation catches',
  description:
    "Plants one fault at a time in the netlist of a design's Verilog, runs cosim's default suite on each mutant, " +
    'and lists the survivors with their source locations. With --filelist or --rtl it does so to a move generator.',
  options: () => [
    new Option('--count <n>', 'how many mutants').default(200).argParser(wholeNumber(1)),
    new Option('--seed <s>', 'chooses the faults').default(1).argParser(wholeNumber(0, 2 ** 32 - 1)),
    new Option('--min-caught <percent>', 'exit with status 1 if a smaller share is caught').argParser(
      wholeNumber(0, 100),
    ),
    ...generatorOptions(),
  ],
  examples: [
    'mutate --count 200 --seed 1',
    'mutate --design pocket --min-caught 90 --json',
    'mutate --filelist mine.f --top my_adaptor',
  ],
  load: () => import('../actions/mutate.ts'),
};
