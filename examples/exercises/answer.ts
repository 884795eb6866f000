/** The file to check, beside the module at `url`: exercise.ts, unless the variable ANSWER names another. */
export function answerBeside(url: string): URL {
  return new URL(process.env.ANSWER ?? 'exercise.ts', url);
}
