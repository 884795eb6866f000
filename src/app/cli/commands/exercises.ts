import type { ExercisesOptions } from '../actions/exercises.ts';
import type { CommandDefinition } from '../command.ts';

export const exercises: CommandDefinition<ExercisesOptions> = {
  name: 'exercises',
  verb: 'check',
  summary: "grade students' answers to the workshop's exercises",
  description:
    'Grades each answer in the files, and exits with status 1 if any is wrong. It runs the code in them with all your ' +
    'rights, so use a container or a spare account for files that you do not trust.',
  files: "files that the explorer's workshop saved, or TypeScript files that are named after an exercise",
  options: () => [],
  examples: ['exercises check hand-ins/*.json', 'exercises check examples/exercises/decoder.ts'],
  load: () => import('../actions/exercises.ts'),
};
