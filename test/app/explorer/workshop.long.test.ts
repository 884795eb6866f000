import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { sheetOf } from '../../../src/app/cli/actions/exercises/sheets.ts';
import { exerciseCalled } from '../../../src/app/explorer/workshop/course/course.ts';
import { cassiusJson } from '../cli/support.ts';
import {
  eventually,
  faults,
  LAPTOP,
  open,
  page,
  press,
  reload,
  text,
  useDevice,
  useSite,
} from './browser.ts';

useSite();

const solutionOf = (id: string) => sheetOf(exerciseCalled(id)).solution;
const code = () => text('.cm-content');

async function write(answer: string) {
  await page.locator('.cm-content').fill(answer);
}

async function run() {
  await press('#run-answer');
  await page.waitForSelector('#grade h2');
  return text('#grade');
}

test('a blank gets its failing input on the board, and a solution its Verilog and its size', async () => {
  await open({ exercise: 'ray' });
  expect(await run()).toMatch(
    /piece\.kind = rook, piece\.side = white, turn = white[^]*leaving\ttrue\tfalse/,
  );
  expect(await page.locator('.failure svg g[transform]').count()).toBe(1);
  await write(solutionOf('ray'));
  expect(await run()).toMatch(
    /Right on all 52 cases[^]*Yours\t11\t5\t0\nStock\t11\t5\t0[^]*module cassius_ray/,
  );
  expect(await text('#solution')).toBe('A solution');
});

test('a mistake in the DSL, in the syntax or at run time is shown at its line', async () => {
  await open({ exercise: 'decoder' });
  for (const [wrong, words] of [
    ['io.ours.set(io.piece)', 'expected Bool'],
    ['io.ours.set(ours', 'expected'],
    ['io.ours.set(mine)', 'mine is not defined'],
  ]) {
    await write(solutionOf('decoder').replace('io.ours.set(ours)', wrong));
    expect(await run()).toMatch(new RegExp(`Line 11: .*${words}`));
    expect(await text('.cm-lintRange-error >> nth=0')).toMatch(/^io/);
  }
});

test('an endless loop is stopped, and the page goes on', async () => {
  await open({ exercise: 'decoder' });
  await write('for (;;);');
  await press('#run-answer');
  await press('#show-hint');
  expect([await text('#help-given'), await text('#grade')]).toEqual([
    expect.stringContaining('Hint'),
    'Running…',
  ]);
  await eventually(() => text('#grade')).toContain('a loop that never ends');
  await write(solutionOf('decoder'));
  expect(await run()).toContain('Right');
});

test('work survives a reload, goes to a file that a lecturer grades, and comes back in another browser', async () => {
  await open({ exercise: 'decoder' });
  await write(solutionOf('decoder'));
  await run();
  await press('#next-exercise');
  await write('// Zoë was here');
  await reload();
  expect([await code(), await text('#exercise')]).toEqual([
    '// Zoë was here',
    expect.stringContaining('1. A piece decoder ✓'),
  ]);
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save-work')]);
  const { report } = await cassiusJson(['exercises', 'check', await download.path()]);
  expect(report.files[0].answers).toMatchObject([
    { exercise: 'decoder', passed: true },
    { exercise: 'ray', passed: false },
  ]);

  const buffer = readFileSync(await download.path());
  await useDevice(LAPTOP);
  await open({ exercise: 'ray' });
  await page.setInputFiles('#work-file', {
    name: 'notes.json',
    mimeType: 'application/json',
    buffer: Buffer.from('{}'),
  });
  await eventually(() => text('#notice')).toContain('not a file that the workshop saved');
  await page.setInputFiles('#work-file', { name: 'mine.json', mimeType: 'application/json', buffer });
  await eventually(code).toBe('// Zoë was here');
  expect([await text('#exercise'), await text('#grade')]).toEqual([
    expect.stringContaining('decoder ✓'),
    expect.stringContaining('Press Run'),
  ]);
});

test("a link's code waits for Run, spares the student's own, and reaches neither the page nor the network", async () => {
  const heard: string[] = [];
  const server = createServer(({ url }, response) => response.end(String(heard.push(url!))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const prying = `const tries = {
      page: () => document.title, storage: () => localStorage.length, database: () => indexedDB.open('x'), script: () => importScripts('${url}'),
      request() { const request = new XMLHttpRequest(); request.open('GET', '${url}', false); request.send(); },
    };
    throw new Error('Reached: [' + Object.keys(tries).filter((name) => { try { tries[name](); return true; } catch { return false; } }) + ']');`;
  await open({ exercise: 'decoder' });
  await write('// mine');
  await open({ exercise: 'decoder', code: prying });
  await eventually(code).toContain('XMLHttpRequest');
  expect(await text('#grade')).toContain('Press Run');
  expect([await run(), heard]).toEqual([expect.stringContaining('Reached: []'), []]);
  expect(faults.splice(0).filter((fault) => !fault.includes('Content Security Policy'))).toEqual([]);
  await page.click('#drop-link');
  expect(await code()).toBe('// mine');
});

test('a finished square goes into the array, and is stepped', async () => {
  await open({ exercise: 'victim' });
  await write(
    solutionOf('victim').replace(
      'const isPrey = io.enPassant.or(empty.or(ours).not());',
      "const isPrey = m.wire('myPrey', io.enPassant.or(empty.or(ours).not()));",
    ),
  );
  await run();
  await page.click('#install');
  await eventually(() => page.inputValue('#design')).toBe('my victim square');
  await eventually(() => text('#view')).toContain("m.wire('myPrey'");
  await press('[data-go="pane=ports"]');
  expect(await text('[data-signal=myPrey]')).toBe('myPrey 1');
  await press('[data-go="view=tree"]');
  await press('#to-end');
  await eventually(() => text('#verdict')).toContain('The reference agrees: 34 moves');
});
