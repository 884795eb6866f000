/** Why an answer has no circuit to judge. */

export interface Mistake {
  readonly line: number | null;
  readonly message: string;
}

export const SECONDS_TO_BUILD = 5;
export const TOO_SLOW = 'It ran for too long, and was stopped. Is there a loop that never ends?';

export const refusal = (message: string): { mistakes: Mistake[] } => ({
  mistakes: [{ line: null, message }],
});
