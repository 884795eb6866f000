/** All that coordinators and workers need of the world, so that tests can run them in virtual time. */
import type { Clock } from '../../engine/clock.ts';

/** Delivers a message at most once, and one sender's messages in their order. */
export interface Bus {
  /** For messages to the user: the server, with no credentials. */
  readonly place: string;
  /** While it is false, what is published is lost. */
  readonly isUp: boolean;
  publish(subject: string, text: string): void;
  subscribe(subject: string, receive: (bytes: Uint8Array) => void): void;
}

export interface BusSetup {
  readonly bus: Bus;
  readonly clock: Clock;
  readonly onWarning: (message: string) => void;
}

/** Silence is counted in beats and not in seconds, so a process that stalls does not blame the others. */
export const BEAT_MS = 200;
