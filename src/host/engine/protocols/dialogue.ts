/** What the three ways of talking to the engine have in common. */

export const PROTOCOLS = ['uci', 'xboard', 'console'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** A dialogue's way out. */
export interface Channel {
  send(...lines: readonly string[]): void;
  /** For an error of the engine's. A user's mistake is reported, and anything else also ends the conversation. */
  fail(error: unknown): void;
}

/** Either kind of quitting is the last line that is read; `quit now` gives the lines before it only a moment. */
export type Arrival = 'more' | 'quit' | 'quit now';

export interface Dialogue {
  /** Sees each line as it arrives, which may be long before its turn, and so can cut short the work ahead of it. */
  notice(line: string): Arrival;
  /** One line at a time, in order. A search goes on beside the later lines. */
  handle(line: string): Promise<void>;
  /** No more lines will come: lets a search with a limit finish, and stops any other. */
  finish(): Promise<void>;
  /** Tells the other side of an error, in the form that it shows to its user. */
  report(message: string): void;
}

export function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter((word) => word !== '');
}

/** The first word, and the rest with its inner blanks as they came. */
export function splitCommand(line: string): [command: string, rest: string] {
  const [command = ''] = wordsOf(line);
  return [command, line.trim().slice(command.length).trim()];
}

/** Null unless the text is a plain decimal number. */
export function numberOf(text: string | undefined): number | null {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e\d)?$/.test(text ?? '') ? Number(text) : null;
}

/** A handler for each command. Unlike an object, it has nothing for a word such as `constructor`. */
export type Commands = ReadonlyMap<string, (rest: string) => Promise<void> | void>;

export function commandsOf(handlers: Record<string, (rest: string) => Promise<void> | void>): Commands {
  return new Map(Object.entries(handlers));
}
