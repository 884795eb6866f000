import { expect, test, vi } from 'vitest';
import { needs } from '../support/programs.ts';
import { example } from './support.ts';

const checks = vi.hoisted((): (() => Promise<void>)[] => []);
vi.mock('node:test', () => ({ test: (_: string, check: () => Promise<void>) => checks.push(check) }));

/** How each test of an exercise ends on an answer: `passed`, or the name of its error. */
async function outcomes(exercise: string, answer: string) {
  vi.stubEnv('ANSWER', answer).stubEnv('DEVICE', 'icarus').resetModules();
  await import(example(`exercises/${exercise}/check.ts`).href);
  const endings = [];
  for (const check of checks.splice(0))
    endings.push(
      await check().then(
        () => 'passed',
        ({ name }) => name,
      ),
    );
  return endings;
}

test.for([
  ['square', ['AssertionError', 'AssertionError']],
  ['arbiter', ['SimulationError', 'SimulationError']],
  ['term', ['AssertionError']],
] as const)(
  'the tests of the %s fail on the blank and pass on the solution',
  async ([exercise, errors], context) => {
    if (exercise === 'term') needs(context, 'iverilog');
    expect(await outcomes(exercise, 'exercise.ts')).toEqual(errors);
    expect(await outcomes(exercise, 'solution.ts')).toEqual(errors.map(() => 'passed'));
  },
);
