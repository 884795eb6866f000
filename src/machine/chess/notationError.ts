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

const MAX_QUOTED_LENGTH = 40;

/** A user's text with the characters that could move a terminal's cursor made visible. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** A user's text, fit to stand in a message. */
export function quote(text: string): string {
  const shown = text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}...` : text;
  return `"${printable(shown)}"`;
}
