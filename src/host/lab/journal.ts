/**
 * The state of long work, from which it resumes. The file is a line of JSON with the format and the settings, and
 * then a line for each result. Lines are only ever added, so a kill can tear the last at worst, and that is dropped.
 */
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { printable } from '../../machine/chess/notationError.ts';
import { isRecord } from '../../machine/design/validation.ts';
import { InputError } from '../../platform/errors.ts';
import { describeSystemError } from '../../platform/files.ts';
import { type OutputFile, type OutputKind, textKind } from '../../platform/outputs.ts';
import { withoutSecrets } from '../../platform/secrets.ts';

export interface JournalSetup<Value> {
  /** Null to keep the results in memory only. */
  readonly file: OutputFile | null;
  /** Such as `match`. */
  readonly work: string;
  /** All that the results depend on, as JSON data, under names that a user will know. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly schema: z.ZodType<Value>;
  readonly warn: (message: string) => void;
}

/** Version 1 recorded less of a player's identity, and kept the passwords in an opponent's command. */
const VERSION = 2;
const ADDED_IN_VERSION_2 = ['microcode', 'software', 'files', 'lanes', 'baud'];
const Header = z.object({
  format: z.string(),
  version: z.number(),
  settings: z.record(z.string(), z.unknown()),
});

export function stateKind(work: string): OutputKind {
  return textKind(`the state of a cassius ${work}`, new RegExp(`^\\{"format":"cassius ${work}"`));
}

function parseLine<T>(line: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** What an earlier run left in the file, if anything. */
export function earlierText(file: OutputFile | null): string {
  if (!file || file.isForeign) return '';
  const { path } = file;
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error('it is not a file');
    return readFileSync(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw new InputError(`Cannot read ${printable(path)}: ${describeSystemError(error)}.`, { cause: error });
  }
}

/** Adds to a file that has `size` bytes, unless something else has changed it, and gives the new size. */
export function appendTo(path: string, size: number, text: string): number {
  try {
    if (statSync(path).size !== size) throw new Error('something else is changing it');
    appendFileSync(path, text, { flush: true });
    return size + Buffer.byteLength(text);
  } catch (error) {
    throw new InputError(`Cannot write ${printable(path)}: ${describeSystemError(error)}.`, { cause: error });
  }
}

/** Gives the stored settings of version 1 the keys that they lack, from those of this run, and says which. */
function migrated(stored: unknown, now: unknown, onTrust: (name: string) => void): unknown {
  if (typeof stored === 'string') return withoutSecrets(stored);
  if (Array.isArray(stored)) return stored.map((item) => migrated(item, undefined, onTrust));
  if (!isRecord(stored) || !isRecord(now)) return stored;
  const added = ADDED_IN_VERSION_2.filter((name) => name in now && !(name in stored));
  added.forEach(onTrust);
  return Object.fromEntries([
    ...Object.entries(stored).map(([name, value]) => [name, migrated(value, now[name], onTrust)]),
    ...added.map((name) => [name, now[name]]),
  ]);
}

function differences(before: Record<string, unknown>, now: Record<string, unknown>): string[] {
  const shown = (value: unknown): string => printable(JSON.stringify(value ?? null));
  return Object.keys({ ...before, ...now })
    .filter((name) => !isDeepStrictEqual(before[name], now[name]))
    .map((name) => `  ${name}: ${shown(before[name])} then, ${shown(now[name])} now`);
}

export class Journal<Value> {
  private readonly results = new Map<string, Value>();
  private readonly header: z.infer<typeof Header>;
  /** The lines of results that the file had, without a torn one. */
  private readonly found: string[] = [];
  private size = 0;

  /** Reads what is there, and writes nothing. @throws InputError if that is of other work, or damaged. */
  constructor(private readonly setup: JournalSetup<Value>) {
    const settings = JSON.parse(JSON.stringify(setup.settings)) as Record<string, unknown>;
    this.header = { format: `cassius ${setup.work}`, version: VERSION, settings };
    const text = earlierText(setup.file);
    if (text !== '') this.load(text, printable(setup.file?.path ?? ''));
  }

  /** In the order in which they came. */
  values(): Value[] {
    return [...this.results.values()];
  }

  get(key: string): Value | undefined {
    return this.results.get(key);
  }

  /** Once, before any work, so that a file which cannot be written is known at once. */
  begin(): this {
    const { file } = this.setup;
    if (file === null) return this;
    const text = [JSON.stringify(this.header), ...this.found.splice(0), ''].join('\n');
    file.write(text);
    this.size = Buffer.byteLength(text);
    return this;
  }

  add(key: string, value: Value): void {
    const { file } = this.setup;
    if (file !== null) this.size = appendTo(file.path, this.size, `${JSON.stringify({ key, value })}\n`);
    this.results.set(key, value);
  }

  /** The result that is kept under this key, or else what `measure` gives, which is kept. */
  async remember(key: string, measure: () => Promise<Value>): Promise<Value> {
    if (!this.results.has(key)) this.add(key, await measure());
    return this.results.get(key) as Value;
  }

  private load(text: string, name: string): void {
    const [first, ...lines] = text.replace(/^\uFEFF/, '').split('\n');
    const found = parseLine(first, Header);
    const { work, schema } = this.setup;
    if (!found)
      throw new InputError(`${name}:1: the settings of this state are damaged, so it is left alone.`);
    if (found.version > VERSION)
      throw new InputError(
        `${name} is in version ${found.version} of its format; this Cassius reads up to ${VERSION}.`,
      );
    const Entry = z.object({ key: z.string(), value: schema });
    lines.forEach((line, index) => {
      const entry = parseLine(line, Entry);
      const mayBeTorn = index === lines.length - 1;
      if (!entry && !mayBeTorn && line.trim() !== '')
        throw new InputError(
          `${name}:${index + 2}: this line of the state is damaged. Without it, the rest can be resumed.`,
        );
      if (!entry || this.results.has(entry.key)) return;
      this.results.set(entry.key, entry.value);
      this.found.push(line.trim());
    });
    if (this.results.size === 0) return;
    const [now, trusted] = [this.header.settings, new Set<string>()];
    const then =
      found.version < VERSION ? migrated(found.settings, now, (key) => trusted.add(key)) : found.settings;
    const changes = differences(Header.shape.settings.parse(then), now);
    if (changes.length > 0) {
      const advice = 'Use the same settings to resume it, or write somewhere else to start afresh.';
      throw new InputError(
        [`${name} holds a run of "${work}" with other settings:`, ...changes, advice].join('\n'),
      );
    }
    if (trusted.size > 0)
      this.setup.warn(
        `${name} does not record the ${[...trusted].join(' or ')} of its players, so this run's are taken to be the same.`,
      );
  }
}
