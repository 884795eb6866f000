import { ToolError } from '../../platform/errors.ts';

/**
 * - `overrun`: it passed its cycle budget, or did not stop when told to.
 * - `garbage`: it sent something that the protocol does not allow.
 * - `dropped`: it went idle without answering a request.
 * - `silent`: it answers nothing, not even a poll or a hello.
 * - `undefined`: an output is X or Z.
 */
export type Symptom = 'overrun' | 'garbage' | 'dropped' | 'silent' | 'undefined';

/** The core misbehaved on one job. It has been reset, and the device goes on with the others. */
export class CoreFault extends ToolError {
  override readonly name: string = 'CoreFault';
  readonly symptom: Symptom;

  /** `deed` completes "The core ...". */
  constructor(symptom: Symptom, deed: string) {
    super(`The core ${deed}.`);
    this.symptom = symptom;
  }
}
