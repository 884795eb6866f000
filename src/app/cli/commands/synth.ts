import { Option } from 'commander';
import { SYNTHESIS_TARGETS } from '../../../compiler/toolchain/targets.ts';
import type { SynthOptions } from '../actions/synth.ts';
import type { CommandDefinition } from '../command.ts';
import { verilogOptions } from '../generatorFlags.ts';

export const synth: CommandDefinition<SynthOptions> = {
  name: 'synth',
  summary: 'measure area and logic depth with Yosys',
  description:
    "Maps a design's Verilog, or your own, to an FPGA family, and reports its area, whole and by module, and its longest path. " +
    'The first run takes minutes; the result is cached.',
  options: () => [
    new Option('--target <family>', 'the FPGA family').choices(SYNTHESIS_TARGETS).default('virtex-e'),
    new Option('--native', 'use the yosys on PATH instead of the built-in one'),
    ...verilogOptions(),
  ],
  examples: [
    'synth --target virtex-e',
    'synth --target ice40 --design my-design.json --native --json',
    'synth --filelist mine.f --top my_generator',
  ],
  load: () => import('../actions/synth.ts'),
};
