import { randomBytes } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from './errors.ts';

export type FileContents = string | Uint8Array;

/** The folder that holds package.json, whether this code runs from src/ or from dist/. */
export const packageRoot: string = resolve(fileURLToPath(new URL('../..', import.meta.url)));

let version: string | undefined;

export function packageVersion(): string {
  version ??= (JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')) as { version: string })
    .version;
  return version;
}

const causes: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EEXIST: 'a file is in the place of one of its folders',
  EISDIR: 'it is a folder',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'a file is in the place of one of its folders',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
};

/** Why the system refused, in words for a user. */
export function describeSystemError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return causes[(error as NodeJS.ErrnoException).code ?? ''] ?? error.message;
}

/** A plain file: not a folder, a device or a pipe. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** An unused name beside `path`, from which a rename is atomic. */
export function draftPath(path: string): string {
  return join(dirname(path), `.${basename(path).slice(0, 100)}.${randomBytes(6).toString('hex')}.draft`);
}

/** Writes a file whole or not at all, making its folder if need be. */
export function writeWholeFile(path: string, contents: FileContents): void {
  writeAll([[path, contents]]);
}

/** Writes files, named relative to `folder`. None is replaced until all are safely on the disk. */
export function writeWholeFiles(folder: string, files: Readonly<Record<string, FileContents>>): void {
  writeAll(Object.entries(files).map(([name, contents]) => [join(folder, name), contents]));
}

function writeAll(files: readonly (readonly [string, FileContents])[]): void {
  const drafts = new Map<string, string>();
  try {
    for (const [path, contents] of files) {
      explainingFailure(path, () => {
        mkdirSync(dirname(path), { recursive: true });
        const present = statSync(path, { throwIfNoEntry: false });
        if (present?.isDirectory()) throw new Error(causes.EISDIR);
        // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
        if (present && !present.isFile()) return writeFileSync(path, contents);
        const target = present ? realpathSync(path) : path;
        const draft = draftPath(target);
        drafts.set(draft, target);
        writeFileSync(draft, contents, { mode: present?.mode });
      });
    }
    for (const [draft, path] of drafts) explainingFailure(path, () => renameSync(draft, path));
  } catch (error) {
    for (const draft of drafts.keys()) removeQuietly(draft);
    throw error;
  }
}

export function explainingFailure<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${describeSystemError(error)}.`, { cause: error });
  }
}

/** Removes a file or a folder if it can. For clearing up, where a failure must not hide the real result. */
export function removeQuietly(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // What is left is only litter.
  }
}

const temporaryFolders: string[] = [];

/** A new, empty folder that is removed when this thread exits, unless the caller does so sooner. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'cassius-'));
  if (temporaryFolders.push(folder) === 1)
    process.once('exit', () => temporaryFolders.forEach(removeQuietly));
  return folder;
}
