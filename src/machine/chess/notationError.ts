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

/** Runs a parser of one line's text, and gives its errors that line's number. */
export function atLine<T>(line: number, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (error instanceof NotationError && error.line === undefined)
      throw new NotationError(error.message, line);
    throw error;
  }
}
