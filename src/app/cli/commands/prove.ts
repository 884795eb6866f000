import { Option } from 'commander';
import type { ProveOptions } from '../actions/prove.ts';
import { type CommandDefinition, nonEmpty } from '../command.ts';

export const prove: CommandDefinition<ProveOptions> = {
  name: 'prove',
  summary: 'prove the generator, make and unmake right, in every position',
  description:
    "Gives the Verilog of the arrays, the arbiters and the board to Yosys's SAT solver, beside the rules of " +
    'chess stated from-square by to-square. A proof that fails prints its board, and the status is then 1.',
  options: () => [
    new Option('--rtl <dir>', 'prove the Verilog in this folder as it stands').argParser(nonEmpty),
    new Option('--only <part>', "the generator's proofs, which take a minute or two, or the board's").choices(
      ['generator', 'board'],
    ),
    new Option('--native', 'use the yosys on PATH instead of the built-in one'),
  ],
  examples: ['prove', 'prove --design pocket', 'prove --rtl rtl-out/brutus --json'],
  load: () => import('../actions/prove.ts'),
};
