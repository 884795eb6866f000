import type { EvalOptions } from '../actions/eval.ts';
import { type CommandDefinition, deviceOptions, positionFiles, positionOptions } from '../command.ts';

export const evaluate: CommandDefinition<EvalOptions> = {
  name: 'eval',
  summary: 'show the static score, term by term',
  description:
    "Shows the evaluator's score of each position, in centipawns for the side to move, and its terms.",
  files: positionFiles(),
  options: () => [...positionOptions(), ...deviceOptions()],
  examples: ['eval --fen "1K1k4/1P6/8/8/8/8/r7/2R5 w - -"', 'eval game.pgn --device model'],
  load: () => import('../actions/eval.ts'),
};
