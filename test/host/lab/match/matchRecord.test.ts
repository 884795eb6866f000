import { appendFileSync, existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claimFiles, type MatchFiles, MatchRecord } from '../../../../src/host/lab/match/matchRecord.ts';
import { Outputs } from '../../../../src/platform/outputs.ts';
import { scratchFile } from '../../../app/cli/support.ts';

const SETTINGS = { limits: 'depth 1' };
const record = (number: number) =>
  ({
    number,
    points: 1,
    ending: 'checkmate',
    forfeit: null,
    pgn: `[Event "Cassius match"] é ${number}\n`,
  }) as const;
const read = (path: string) => readFileSync(path, 'utf8');

const open = (
  { pgn, state }: MatchFiles,
  settings: Record<string, unknown>,
  warn = (message: string): void => expect.fail(message),
) => new MatchRecord(claimFiles({ pgn, state }, new Outputs(false)), settings, warn);

function played(...numbers: number[]) {
  const pgn = scratchFile('games.pgn', '');
  const matchRecord = open({ pgn }, SETTINGS);
  for (const number of numbers) matchRecord.add(record(number));
  return { pgn, state: `${pgn}.state`, matchRecord };
}

test('the format of the state', () => {
  expect(read(played(2).state)).toBe(
    '{"format":"cassius match","version":2,"settings":{"limits":"depth 1"}}\n' +
      '{"key":"2","value":{"number":2,"points":1,"ending":"checkmate","forfeit":null,"pgn":"[Event \\"Cassius match\\"] é 2\\n"}}\n',
  );
});

test('a kill at any byte of the PGN loses no game and doubles none', () => {
  const { pgn } = played(2, 1);
  const whole = read(pgn);
  for (let size = 0; size <= Buffer.byteLength(whole); size++) {
    truncateSync(pgn, size);
    expect(open({ pgn }, SETTINGS).games()).toEqual([record(2), record(1)]);
    expect(read(pgn)).toBe(whole);
  }
});

test('a torn last line of the state is dropped, and the next game follows cleanly', () => {
  const { pgn, state } = played(1);
  appendFileSync(state, '{"key":"2","val');
  open({ pgn }, SETTINGS).add(record(2));
  expect(open({ pgn }, SETTINGS).games()).toEqual([record(1), record(2)]);
});

test.each([
  ['no final newline', (text: string) => text.trimEnd()],
  ['a BOM, CRLF and blank lines', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n \r\n')}`],
])('a state that an editor saved with %s loses no game', (_, edit) => {
  const { pgn, state } = played(1, 2);
  writeFileSync(state, edit(read(state)));
  open({ pgn }, SETTINGS).add(record(3));
  expect(read(state)).toBe(read(played(1, 2, 3).state));
});

test("someone's PGN is left alone, and gets no state", () => {
  const pgn = scratchFile('mine.pgn', '1. e4 *');
  expect(() => open({ pgn }, SETTINGS)).toThrow('is not the PGN of a Cassius match');
  expect(() => open({ state: pgn }, SETTINGS)).toThrow('is not the state of a cassius match');
  expect([read(pgn), existsSync(`${pgn}.state`)]).toEqual(['1. e4 *', false]);
});

test('other settings are named and refused, unless no game was played', () => {
  const other = { limits: 'depth 2' };
  expect(() => open(played(1), other)).toThrow('limits: "depth 1" then, "depth 2" now');
  expect(open(played(), other).games()).toEqual([]);
});

test.each([
  ['"version":2', '"version":3', 'version 3 of its format'],
  ['"points":1', '"points":7', 'state:2: this line of the state is damaged'],
])('a state with %s changed is refused and kept', (from, to, message) => {
  const files = played(1, 2);
  const text = read(files.state).replace(from, to);
  writeFileSync(files.state, text);
  expect(() => open(files, SETTINGS)).toThrow(message);
  expect(read(files.state)).toBe(text);
});

test('of two runs on one state, the second to write is stopped', () => {
  const { pgn, matchRecord } = played(1);
  open({ pgn }, SETTINGS).add(record(2));
  expect(() => matchRecord.add(record(2))).toThrow('something else is changing it');
  expect(open({ pgn }, SETTINGS).games()).toHaveLength(2);
});

test("another match's PGN is left alone", () => {
  const { pgn, state } = played(1);
  rmSync(state);
  expect(() => open({ pgn }, SETTINGS)).toThrow('not from this match');
});

test('a state of version 1 opens, loses its password, and from then on holds the whole identity', () => {
  const files = played(1);
  const then = { opponent: { command: 'engine --nats nats://ann:hunter2@hub' } };
  const now = (digest: string) => ({
    opponent: { command: 'engine --nats nats://***@hub', files: [digest] },
  });
  const header = JSON.stringify({ format: 'cassius match', version: 1, settings: then });
  writeFileSync(files.state, read(files.state).replace(/.*/, header));
  const warnings: string[] = [];
  expect(open(files, now('a'), (message) => void warnings.push(message)).games()).toEqual([record(1)]);
  expect(warnings).toEqual([expect.stringContaining('does not record the files of its players')]);
  expect(read(files.state)).not.toContain('hunter2');
  expect(() => open(files, now('b'))).toThrow('with other settings');
});
