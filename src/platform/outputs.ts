/**
 * The one rule for a command's files. An output may replace only an earlier output of its own kind, and never one of
 * the command's inputs. A command claims each before its work starts, so that a refusal costs nothing.
 */
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from './errors.ts';
import { explainingFailure, type FileContents, writeWholeFile } from './files.ts';

export interface OutputKind {
  /** Completes "it is not ...". */
  readonly name: string;
  /** `head` is the file's first bytes: all of them, unless it is larger than any design. */
  recognises(head: Buffer): boolean;
}

const HEAD_BYTES = 4 * 2 ** 20;

/** A kind of text, whatever git or an editor has done to the ends of its lines. */
export function textKind(name: string, pattern: { test(text: string): boolean }): OutputKind {
  return {
    name,
    recognises: (head) => pattern.test(new TextDecoder().decode(head).replaceAll('\r\n', '\n')),
  };
}

/** The same for every name of one file; null if there is no such file. */
function identityOf(file: string | number): string | null {
  try {
    const status =
      typeof file === 'number' ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
    return status.isFile() ? `${status.dev}:${status.ino}` : null;
  } catch {
    return null;
  }
}

/** Where a file is or would be, through any links. */
function placeOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(placeOf(dirname(path)), basename(path));
}

function headOf(path: string, size: number): Buffer {
  const [file, head] = [openSync(path, 'r'), Buffer.alloc(Math.min(size, HEAD_BYTES))];
  try {
    return head.subarray(0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}

/** A file is replaced by a rename, so it is the folder that must allow it. */
function checkFolderOf(path: string): void {
  let folder = dirname(placeOf(resolve(path)));
  while (!existsSync(folder)) folder = dirname(folder);
  accessSync(folder, constants.W_OK);
}

export interface OutputFile {
  readonly path: string;
  /** It holds something of the user's, which `--force` has given up. There is nothing in it to go on from. */
  readonly isForeign: boolean;
  /** Writes it whole or not at all. */
  write(contents: FileContents): void;
}

export class Outputs {
  private readonly inputs = new Set<string>();
  private readonly claimed = new Set<string>();

  /** `force` is null where the user has no such flag. */
  constructor(readonly force: boolean | null = null) {}

  /** Takes paths and file descriptors, and passes over whatever names no file. */
  protect(inputs: Iterable<string | number>): void {
    for (const identity of [...inputs].map(identityOf)) if (identity !== null) this.inputs.add(identity);
  }

  isInput(path: string): boolean {
    return this.inputs.has(identityOf(path) ?? '');
  }

  /**
   * Says whether the file is foreign, and so is replaced only by force.
   * @throws InputError if it may not be replaced, or cannot be written.
   */
  check(path: string, kind: OutputKind): boolean {
    if (this.isInput(path))
      throw new InputError(
        `Will not replace ${path}: it is one of this command's inputs, and would be lost.`,
      );
    const isForeign = explainingFailure(path, () => {
      const status = statSync(path, { throwIfNoEntry: false });
      if (status?.isDirectory()) throw new Error('it is a folder');
      // A device or a pipe, such as /dev/stdout, holds nothing to lose.
      if (status && !status.isFile()) return false;
      checkFolderOf(path);
      return status !== undefined && status.size > 0 && !kind.recognises(headOf(path, status.size));
    });
    if (!isForeign || this.force) return isForeign;
    const advice =
      this.force === null ? 'Name another file.' : 'Move it, write somewhere else, or add --force.';
    throw new InputError(`Will not replace ${path}: it is not ${kind.name}. ${advice}`);
  }

  /** @throws InputError as `check` does, and if another output of the command has the same file. */
  claim(path: string, kind: OutputKind): OutputFile {
    const isForeign = this.check(path, kind);
    if (!existsSync(path) || identityOf(path) !== null) {
      const place = placeOf(resolve(path));
      if (this.claimed.has(place))
        throw new InputError(`Two outputs are both ${path}. Give each its own file.`);
      this.claimed.add(place);
    }
    const write = (contents: FileContents): void => {
      // The work may have taken hours, in which anything could have been put there.
      this.check(path, kind);
      writeWholeFile(path, contents);
    };
    return { path, isForeign, write };
  }
}
