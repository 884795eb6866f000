/**
 * The state of long work, from which it resumes. The file is a line of JSON with the format and the settings, and
 * then a line for each result. Lines are only ever added, so a kill can tear the last at worst, and that is dropped.
 */
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { printable } from '../../machine/chess/notationError.ts';
import { InputError } from '../../platform/errors.ts';
import { describeSystemError, writeWholeFile } from '../../platform/files.ts';

export interface JournalSetup<Value> {
  /** Null to keep the results in memory only. */
  readonly path: string | null;
  /** Such as `match`. */
  readonly work: string;
  /** All that the results depend on, as JSON data, under names that a user will know. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly schema: z.ZodType<Value>;
}

const VERSION = 1;
const Header = z.object({
  format: z.string(),
  version: z.number(),
  settings: z.record(z.string(), z.unknown()),
});

function parseLine<T>(line: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** A file's text, which is empty if there is no such file. */
export function readIfPresent(path: string): string {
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
    const text = setup.path === null ? '' : readIfPresent(setup.path);
    if (text !== '') this.load(text, printable(setup.path ?? ''));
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
    const { path } = this.setup;
    if (path === null) return this;
    const text = [JSON.stringify(this.header), ...this.found.splice(0), ''].join('\n');
    writeWholeFile(path, text);
    this.size = Buffer.byteLength(text);
    return this;
  }

  add(key: string, value: Value): void {
    const { path } = this.setup;
    if (path !== null) this.size = appendTo(path, this.size, `${JSON.stringify({ key, value })}\n`);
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
    if (found?.format !== this.header.format)
      throw new InputError(`${name} is not the state of a ${this.header.format}, so it is left alone.`);
    if (found.version !== VERSION)
      throw new InputError(
        `${name} is in version ${found.version} of its format; this Cassius reads ${VERSION}.`,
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
    const changes = differences(found.settings, this.header.settings);
    if (changes.length > 0 && this.results.size > 0) {
      const advice = 'Use the same settings to resume it, or write somewhere else to start afresh.';
      throw new InputError(
        [`${name} holds a run of "${work}" with other settings:`, ...changes, advice].join('\n'),
      );
    }
  }
}
