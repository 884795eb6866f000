/**
 * A cache keyed by content. An entry appears by one rename, so processes share it without locks; at worst
 * two of them do the same work. A cache that is damaged or cannot be written only costs time.
 */
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { draftPath, removeQuietly, temporaryFolder, writeWholeFile } from './files.ts';
import { codeFingerprint } from './fingerprint.ts';

export interface CacheKey {
  /** What the entry is, in lower-case letters and dashes. It starts the entry's file name. */
  readonly kind: string;
  /** The maker's `import.meta.url`. A change to that module, or to any that it imports, makes a new key. */
  readonly code: string;
  /** Everything else that the entry depends on, tool versions included: JSON data, bigints and bytes. */
  readonly inputs: unknown;
}

const DEFAULT_MEGABYTES = 1024;
const DIGEST_BYTES = 32;
const SEAL = '.seal';
/** Another process may be about to open an entry that it has just been given. */
const IN_USE_MS = 60_000;
const ABANDONED_MS = 24 * 3_600_000;
/** The cache may be pointed at a folder that holds other things, so it removes only names of this form. */
const OWN_NAME = /^\.?[a-z0-9-]+-[0-9a-f]{40}(\.[0-9a-f]+\.draft)?$/;
const WAVEFORMS = 'waveforms';
const OWN_WAVEFORM = /^mismatch-[0-9a-f]{12}\.vcd$/;

export function cacheFolder(): string {
  const { CASSIUS_CACHE_DIR: chosen, XDG_CACHE_HOME: shared } = process.env;
  if (chosen) return resolve(chosen);
  return join(shared && isAbsolute(shared) ? shared : join(homedir(), '.cache'), 'cassius');
}

/** The cached value, or else what `make` gives: bytes, or any data that a thread could be sent. */
export async function cached<T>(key: CacheKey, make: () => T | Promise<T>): Promise<T> {
  const path = entryPath(key);
  const found = attempt(() => readValue<T>(path));
  if (found) return found.value;
  const value = await make();
  const bytes = serialize(value);
  attempt(() => writeWholeFile(path, Buffer.concat([digest(bytes), bytes])));
  attempt(trim);
  return value;
}

/**
 * The path of a cached folder, which callers only read. When there is none, `build` fills an empty folder
 * that is then renamed, so what it leaves there must not depend on the folder's own path.
 */
export async function cachedFolder(key: CacheKey, build: (folder: string) => Promise<void>): Promise<string> {
  const path = entryPath(key);
  if (isSealed(path)) return path;
  const draft = draftPath(path);
  const writable = attempt(() => fs.mkdirSync(draft, { recursive: true })) !== undefined;
  const folder = writable ? draft : temporaryFolder();
  try {
    await build(folder);
  } catch (error) {
    removeQuietly(folder);
    throw error;
  }
  return writable ? publish(draft, path) : folder;
}

/** Keeps a file for the user to open, for as long as there is room, and gives its path. */
export function keepWaveform(name: string, text: string): string {
  const path = join(cacheFolder(), WAVEFORMS, name);
  writeWholeFile(path, text);
  attempt(trim);
  return path;
}

function publish(draft: string, path: string): string {
  attempt(() => fs.writeFileSync(join(draft, SEAL), folderDigest(draft)));
  if (fs.existsSync(path) && !isSealed(path)) removeQuietly(path);
  attempt(() => fs.renameSync(draft, path));
  if (!isSealed(path) && fs.existsSync(draft)) return draft;
  removeQuietly(draft);
  attempt(trim);
  return path;
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function digest(data: string | Uint8Array): Buffer {
  return createHash('sha256').update(data).digest();
}

function entryPath({ kind, code, inputs }: CacheKey): string {
  const text = JSON.stringify([codeFingerprint(code), inputs], (_, value: unknown) => {
    if (typeof value === 'bigint') return { bigint: String(value) };
    return value instanceof Uint8Array ? { bytes: digest(value).toString('hex') } : value;
  });
  return join(cacheFolder(), `${kind}-${digest(text).toString('hex').slice(0, 40)}`);
}

function markUsed(path: string): void {
  attempt(() => fs.utimesSync(path, new Date(), new Date()));
}

function readValue<T>(path: string): { value: T } | undefined {
  const file = fs.readFileSync(path);
  const bytes = file.subarray(DIGEST_BYTES);
  if (!digest(bytes).equals(file.subarray(0, DIGEST_BYTES))) return undefined;
  markUsed(path);
  return { value: deserialize(bytes) as T };
}

function filesIn(folder: string): string[] {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name !== SEAL && fs.lstatSync(join(folder, name)).isFile()).sort();
}

function folderDigest(folder: string): Buffer {
  const hash = createHash('sha256');
  for (const name of filesIn(folder)) hash.update(name).update(digest(fs.readFileSync(join(folder, name))));
  return hash.digest();
}

function isSealed(folder: string): boolean {
  const sealed = attempt(() => fs.readFileSync(join(folder, SEAL)).equals(folderDigest(folder))) ?? false;
  if (sealed) markUsed(folder);
  return sealed;
}

function sizeOf(path: string): number {
  const status = fs.lstatSync(path);
  if (!status.isDirectory()) return status.size;
  return filesIn(path).reduce((sum, name) => sum + fs.lstatSync(join(path, name)).size, 0);
}

function pathsIn(folder: string, pattern: RegExp): string[] {
  const names = attempt(() => fs.readdirSync(folder)) ?? [];
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

/** Keeps the entries used last, up to CASSIUS_CACHE_MB, and clears away what interrupted builds left. */
function trim(): void {
  const entries = [
    ...pathsIn(cacheFolder(), OWN_NAME),
    ...pathsIn(join(cacheFolder(), WAVEFORMS), OWN_WAVEFORM),
  ]
    .map((path) => ({ path, age: attempt(() => Date.now() - fs.lstatSync(path).mtimeMs) ?? 0 }))
    .sort((a, b) => a.age - b.age);
  let room = (Number(process.env.CASSIUS_CACHE_MB) || DEFAULT_MEGABYTES) * 2 ** 20;
  for (const { path, age } of entries) {
    if (path.endsWith('.draft')) {
      if (age > ABANDONED_MS) removeQuietly(path);
      continue;
    }
    room -= attempt(() => sizeOf(path)) ?? 0;
    if (room < 0 && age > IN_USE_MS) removeQuietly(path);
  }
}
