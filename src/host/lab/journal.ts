/** The state of a match or an experiment: its settings, and a line of JSON for each result. */
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isRecord } from '../../machine/design/validation.ts';
import { InputError } from '../../platform/errors.ts';
import { type OutputFile, type OutputKind, textKind } from '../../platform/outputs.ts';
import { withoutSecrets } from '../../platform/secrets.ts';
import { printable } from '../../platform/wording/printable.ts';
import { parseJson, ResultLog } from './resultLog.ts';

type Settings = Readonly<Record<string, unknown>>;

export interface JournalSetup<Value> {
  /** Null to keep the results in memory only. */
  readonly file: OutputFile | null;
  /** Such as `match`. */
  readonly work: string;
  /** All that the results depend on, as JSON data, under names that a user will know. */
  readonly settings: Settings;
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

function differences(before: Settings, now: Settings): string[] {
  const shown = (value: unknown): string => printable(JSON.stringify(value ?? null));
  return Object.keys({ ...before, ...now })
    .filter((name) => !isDeepStrictEqual(before[name], now[name]))
    .map((name) => `  ${name}: ${shown(before[name])} then, ${shown(now[name])} now`);
}

function checkSettings(
  setup: Omit<JournalSetup<unknown>, 'schema'>,
  found: z.infer<typeof Header>,
  now: Settings,
  name: string,
): void {
  const trusted = new Set<string>();
  const then =
    found.version < VERSION ? migrated(found.settings, now, (key) => trusted.add(key)) : found.settings;
  const changes = differences(Header.shape.settings.parse(then), now);
  if (changes.length > 0) {
    const advice = 'Use the same settings to resume it, or write somewhere else to start afresh.';
    throw new InputError(
      [`${name} holds a run of "${setup.work}" with other settings:`, ...changes, advice].join('\n'),
    );
  }
  if (trusted.size > 0)
    setup.warn(
      `${name} does not record the ${[...trusted].join(' or ')} of its players, so this run's are taken to be the same.`,
    );
}

export class Journal<Value> extends ResultLog<Value> {
  /** @throws InputError if the file is of other work, or damaged. */
  constructor(setup: JournalSetup<Value>) {
    const settings = JSON.parse(JSON.stringify(setup.settings)) as Settings;
    const Entry = z.object({ key: z.string(), value: setup.schema });
    super(setup.file, {
      header: { format: `cassius ${setup.work}`, version: VERSION, settings },
      check(stored, name, hasResults) {
        const found = Header.safeParse(stored).data;
        if (!found)
          throw new InputError(`${name}:1: the settings of this state are damaged, so it is left alone.`);
        if (found.version > VERSION)
          throw new InputError(
            `${name} is in version ${found.version} of its format; this Cassius reads up to ${VERSION}.`,
          );
        if (hasResults) checkSettings(setup, found, settings, name);
      },
      read(line) {
        const entry = Entry.safeParse(parseJson(line)).data;
        return entry && [entry.key, entry.value];
      },
      write: (key, value) => JSON.stringify({ key, value }),
      describeDamage: () => 'this line of the state is damaged. Without it, the rest can be resumed.',
      flushes: true,
    });
  }
}
