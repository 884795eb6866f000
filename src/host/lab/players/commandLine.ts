/** An engine's command line, read with no shell. */
import { delimiter, join } from 'node:path';
import { InputError } from '../../../platform/errors.ts';
import { isFile } from '../../../platform/files.ts';
import { quote } from '../../../platform/wording/printable.ts';

/** Debian installs chess engines here, and leaves it off some users' PATH. */
const GAMES_FOLDER = '/usr/games';
/** A backslash escapes only a blank or a quote, so that a Windows path stays as it is. */
const PIECE = /"((?:\\"|[^"])*)"|'([^']*)'|\\([\s"'])|([^\s"'])/gy;
const WORD = /(?:"(?:\\"|[^"])*"|'[^']*'|\\[\s"']|[^\s"'])+|["']/g;

export function splitWords(command: string): string[] {
  return (command.match(WORD) ?? []).map((word) => {
    if (word.length === 1 && `"'`.includes(word))
      throw new InputError(`A quotation mark is never closed in the command ${quote(command)}.`);
    return word.replace(
      PIECE,
      (_, double?: string, single?: string, escaped?: string, plain?: string) =>
        double?.replaceAll('\\"', '"') ?? single ?? escaped ?? plain ?? '',
    );
  });
}

/** The file that the system would run for this name. */
export function findProgram(program: string): string | undefined {
  if (/[/\\]/.test(program)) return program;
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(isFile);
}

function locate(program: string): string {
  const game = join(GAMES_FOLDER, program);
  return findProgram(program) === undefined && isFile(game) ? game : program;
}

/** The program and then its arguments. A whole command that is a file's path needs no quotes. */
export function parseCommand(command: string): string[] {
  const [program, ...args] = /[/\\]/.test(command) && isFile(command) ? [command] : splitWords(command);
  if (!program) throw new InputError("The engine's command is empty.");
  return [locate(program), ...args];
}
