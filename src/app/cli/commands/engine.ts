import { Option } from 'commander';
import { PROTOCOLS } from '../../../host/engine/protocols/dialogue.ts';
import type { EngineOptions } from '../actions/engine.ts';
import type { CommandDefinition } from '../command.ts';
import { engineOptions } from '../engineSetup.ts';

export const engine: CommandDefinition<EngineOptions> = {
  name: 'engine',
  summary: 'play chess: UCI or XBoard for a GUI, or a console for a person',
  description:
    'Runs the chess engine on standard input and output. The first line chooses UCI or XBoard; ' +
    'a terminal gets a console with a board, where help lists the commands.',
  options: () => [
    new Option('--protocol <name>', 'speak only this (default: as the first line asks)').choices(PROTOCOLS),
    ...engineOptions(),
  ],
  examples: [
    'engine',
    'engine --option BookFile=book.bin --option Hash=256',
    'engine --device sim --protocol uci',
  ],
  load: () => import('../actions/engine.ts'),
};
