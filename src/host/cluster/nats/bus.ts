/** All that coordinators and workers need of the world, so that tests can run them in virtual time. */

/** Delivers a message at most once, and one sender's messages in their order. */
export interface Bus {
  /** For messages to the user: the server, with no credentials. */
  readonly place: string;
  /** While it is false, what is published is lost. */
  readonly isUp: boolean;
  publish(subject: string, text: string): void;
  subscribe(subject: string, receive: (bytes: Uint8Array) => void): void;
}

export interface Clock {
  /** Returns what stops the ticks. */
  every(milliseconds: number, tick: () => void): () => void;
}

export interface Surroundings {
  readonly bus: Bus;
  readonly clock: Clock;
  readonly onWarning: (message: string) => void;
}

export const systemClock: Clock = {
  every(milliseconds, tick) {
    const timer = setInterval(tick, milliseconds);
    return () => clearInterval(timer);
  },
};

/** Silence is counted in beats and not in seconds, so a process that stalls does not blame the others. */
export const BEAT_MS = 200;
