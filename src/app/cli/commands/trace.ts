import { Option } from 'commander';
import { FIGURE_NAMES } from '../../explorer/figures/names.ts';
import type { TraceOptions } from '../actions/trace.ts';
import {
  type CommandDefinition,
  depthOption,
  nonEmpty,
  OutputOption,
  positionFiles,
  positionOptions,
  wholeNumber,
} from '../command.ts';

export const trace: CommandDefinition<TraceOptions> = {
  name: 'trace',
  summary: 'step the circuit in the terminal',
  description:
    'Runs the circuit on one position and tells what it does in each cycle, as it lists the moves or searches. ' +
    'It also writes waveforms, and figures for slides.',
  files: positionFiles(),
  options: () => [
    ...positionOptions(),
    depthOption('search this many plies (default: list the moves)'),
    new Option('--step <unit>', 'print a line for each').choices(['cycle', 'move', 'node']).default('cycle'),
    new Option('--cycle <n>', 'show this cycle in full, and draw it for --svg').argParser(wholeNumber(0)),
    new Option('--interactive', 'step forwards and back by commands on standard input').conflicts('json'),
    new Option('--array <name>', 'the array to show (default: the one at work)').argParser(nonEmpty),
    new OutputOption('--vcd <file>', 'write the waveforms of every cycle'),
    new OutputOption('--svg <file>', 'write a figure of --cycle, or of cycle 0'),
    new Option('--figure <name>', 'what --svg draws').choices(FIGURE_NAMES).default('board'),
  ],
  examples: [
    'trace --fen "4k3/8/8/3p4/4P3/2N5/8/3RK3 w - -"',
    'trace --depth 2 --interactive',
    'trace --cycle 1 --svg slide.svg --figure comparators',
  ],
  load: () => import('../actions/trace.ts'),
};
