/** Text that is not the chess notation it should be. The message is the cause; a reader of files adds the line. */
export class NotationError extends Error {
  override readonly name: string = 'NotationError';

  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** A record that is well formed, but not standard chess. A reader of many leaves it out and goes on. */
export class UnusableRecord extends NotationError {}

/** Where a reader of many records tells of those that are not as they should be. */
export interface ReadingListener {
  warn(message: string, line: number): void;
  /** A record that is left out or cut short; `outcome` says which. It may throw, to refuse the file. */
  skip(cause: string, line: number, outcome: string): void;
}
