/** zod's building blocks with messages for people, and the step from its issues to a `DesignError`. */
import { z } from 'zod';
import { DesignError } from './designError.ts';

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(from[i] !== to[j])));
    }
    row = next;
  }
  return row[to.length];
}

export function nearestName(given: string, names: readonly string[]): string {
  const distances = names.map((name) => editDistance(given.toLowerCase(), name.toLowerCase()));
  return names[distances.indexOf(Math.min(...distances))];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An object that refuses other keys. The message has a line for each, which `parse` puts after its path. */
export function strictObject<Shape extends z.ZodRawShape>(
  shape: Shape,
  hint = '',
): z.ZodObject<Shape, z.core.$strict> {
  const unknown = (key: string): string =>
    `unknown key; the nearest valid name is "${nearestName(key, Object.keys(shape))}". ${hint}`.trim();
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? issue.keys.map(unknown).join('\n') : 'must be an object',
  });
}

export function wholeNumber(least: number, most: number): z.ZodInt {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.int({ error }).min(least, { error }).max(most, { error });
}

export function listOf<Item extends z.ZodType>(item: Item, length: number): z.ZodArray<Item> {
  const error = `must be a list of ${length} entries`;
  return z.array(item, { error }).length(length, { error });
}

export function oneOf<const Value extends string | number>(values: readonly Value[]): z.ZodLiteral<Value> {
  const error = ({ input }: { input?: unknown }): string => {
    const nearest =
      typeof input === 'string' && typeof values[0] === 'string'
        ? `; the nearest valid name is "${nearestName(input, values.map(String))}"`
        : '';
    return `must be one of ${values.join(', ')}${nearest}`;
  };
  return z.literal(values, { error });
}

function describe(issue: z.core.$ZodIssue, parent: readonly PropertyKey[]): string[] {
  const path = [...parent, ...issue.path];
  const at = (...more: string[]): string => z.core.toDotPath([...path, ...more]) || 'the design';
  if (issue.code === 'unrecognized_keys') {
    return issue.message.split('\n').map((line, index) => `${at(issue.keys[index])}: ${line}`);
  }
  if (issue.code === 'invalid_union' && isRecord(issue.input)) {
    // Our unions end with their one object, so its faults are the ones to show.
    return (issue.errors.at(-1) ?? []).flatMap((inner) => describe(inner, path));
  }
  if (issue.input === undefined) return [`${at()}: is missing, and ${issue.message}`];
  const isShort = typeof issue.input === 'number' || typeof issue.input === 'boolean';
  return [`${at()}: ${issue.message}${isShort ? `, not ${JSON.stringify(issue.input)}` : ''}`];
}

const MOST_FAULTS_SHOWN = 10;

/** Checks `value`, which stands at `path` in the description. */
export function parse<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  path: readonly PropertyKey[] = [],
): Value {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const faults = [...new Set(result.error.issues.flatMap((issue) => describe(issue, path)))];
  const hidden = faults.length - MOST_FAULTS_SHOWN;
  const shown = hidden > 0 ? [...faults.slice(0, MOST_FAULTS_SHOWN), `and ${hidden} more`] : faults;
  throw new DesignError(shown.join('\n'));
}

export const flag = z.boolean({ error: 'must be true or false' });
