import { appendFileSync, existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Scorebook } from '../../../../src/host/lab/match/scorebook.ts';
import { scratchFile } from '../../../app/cli/support.ts';

const SETTINGS = { limits: 'depth 1' };
const record = (number: number) =>
  ({ number, points: 1, ending: 'checkmate', forfeit: null, pgn: `[é ${number}]\n` }) as const;
const read = (path: string) => readFileSync(path, 'utf8');

function played(...numbers: number[]) {
  const pgn = scratchFile('games.pgn', '');
  const scorebook = new Scorebook({ pgn }, SETTINGS);
  for (const number of numbers) scorebook.add(record(number));
  return { pgn, state: `${pgn}.state`, scorebook };
}

test('the format of the state', () => {
  expect(read(played(2).state)).toBe(
    '{"format":"cassius match","version":1,"settings":{"limits":"depth 1"}}\n' +
      '{"key":"2","value":{"number":2,"points":1,"ending":"checkmate","forfeit":null,"pgn":"[é 2]\\n"}}\n',
  );
});

test('a kill at any byte of the PGN loses no game and doubles none', () => {
  const { pgn } = played(2, 1);
  const whole = read(pgn);
  for (let size = 0; size <= Buffer.byteLength(whole); size++) {
    truncateSync(pgn, size);
    expect(new Scorebook({ pgn }, SETTINGS).games()).toEqual([record(2), record(1)]);
    expect(read(pgn)).toBe(whole);
  }
});

test('a torn last line of the state is dropped, and the next game follows cleanly', () => {
  const { pgn, state } = played(1);
  appendFileSync(state, '{"key":"2","val');
  new Scorebook({ pgn }, SETTINGS).add(record(2));
  expect(new Scorebook({ pgn }, SETTINGS).games()).toEqual([record(1), record(2)]);
});

test.each([
  ['no final newline', (text: string) => text.trimEnd()],
  ['a BOM, CRLF and blank lines', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n \r\n')}`],
])('a state that an editor saved with %s loses no game', (_, edit) => {
  const { pgn, state } = played(1, 2);
  writeFileSync(state, edit(read(state)));
  new Scorebook({ pgn }, SETTINGS).add(record(3));
  expect(read(state)).toBe(read(played(1, 2, 3).state));
});

test("someone's PGN is left alone, and gets no state", () => {
  const pgn = scratchFile('mine.pgn', '1. e4 *');
  expect(() => new Scorebook({ pgn }, SETTINGS)).toThrow('not from this match');
  expect(() => new Scorebook({ state: pgn }, SETTINGS)).toThrow('is not the state of a cassius match');
  expect([read(pgn), existsSync(`${pgn}.state`)]).toEqual(['1. e4 *', false]);
});

test('other settings are named and refused, unless no game was played', () => {
  const other = { limits: 'depth 2' };
  expect(() => new Scorebook(played(1), other)).toThrow('limits: "depth 1" then, "depth 2" now');
  expect(new Scorebook(played(), other).games()).toEqual([]);
});

test.each([
  ['"version":1', '"version":2', 'version 2 of its format'],
  ['"points":1', '"points":7', 'state:2: this line of the state is damaged'],
])('a state with %s changed is refused and kept', (from, to, message) => {
  const files = played(1, 2);
  const text = read(files.state).replace(from, to);
  writeFileSync(files.state, text);
  expect(() => new Scorebook(files, SETTINGS)).toThrow(message);
  expect(read(files.state)).toBe(text);
});

test('of two runs on one state, the second to write is stopped', () => {
  const { pgn, scorebook } = played(1);
  new Scorebook({ pgn }, SETTINGS).add(record(2));
  expect(() => scorebook.add(record(2))).toThrow('something else is changing it');
  expect(new Scorebook({ pgn }, SETTINGS).games()).toHaveLength(2);
});
