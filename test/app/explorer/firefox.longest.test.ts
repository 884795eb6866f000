/** The lessons, a game and an exercise in Debian's Firefox, which Puppeteer drives over WebDriver BiDi. */
import { pathToFileURL } from 'node:url';
import { type Browser, launch, type Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeEach, expect, test } from 'vitest';
import { sheetOf } from '../../../src/app/cli/actions/exercises/sheets.ts';
import { LESSONS } from '../../../src/app/explorer/lessons/lessons.ts';
import { exerciseCalled } from '../../../src/app/explorer/workshop/course/course.ts';
import { needs } from '../../support/programs.ts';
import { eventually, LAPTOP, stockSiteFile } from './browser.ts';

const STAY_OFFLINE = {
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
};

let browser: Browser | undefined;
let page: Page;

const text = (selector: string) => page.$eval(selector, (element) => element.textContent);

async function open(place: Record<string, string>) {
  await page.goto(`${pathToFileURL(await stockSiteFile()).href}#${new URLSearchParams(place)}`);
  await page.waitForSelector('#stage[aria-busy=false]');
}

beforeEach(async (context) => {
  const [executablePath] = needs(context, 'firefox-esr');
  browser ??= await launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox: STAY_OFFLINE,
    timeout: 120_000,
    defaultViewport: LAPTOP.viewport,
  });
  page = await browser.newPage();
});
afterEach(async () => {
  if (browser) expect(await text('#fault')).toBe('');
});
afterAll(() => browser?.close());

test('every lesson is passed, and the ticks survive a reload', async () => {
  await open({ mode: 'lessons' });
  for (const { question, asksFor } of LESSONS) {
    await eventually(() => text('#question')).toBe(question);
    await page.click('#check');
    await eventually(() => text('#feedback')).toContain('Not yet');
    await page.click('#reveal');
    await eventually(() => text('#feedback')).toContain('The circuit says');
    const [, answer] = /says (.*?)\./.exec(await text('#feedback'))!;
    await (asksFor === 'state' ? page.select('#answer', answer) : page.type('#answer', answer));
    await page.click('#check');
    await eventually(() => text('#feedback')).toContain('Right');
    await page.click('#next-lesson');
  }
  await page.reload();
  await eventually(async () => (await text('#lesson')).split('✓').length - 1).toBe(LESSONS.length);
});

test('a game is played to its mate, and a key steps after a choice from a menu', async () => {
  await open({ mode: 'play', fen: '7k/8/8/8/8/8/R7/1R5K w - - 0 1', depth: '2' });
  for (const [from, to, then] of [
    ['a2', 'a7', '1. Ra7 Kg8'],
    ['b1', 'b8', '2. Rb8#'],
  ]) {
    await eventually(() => text('#game-status')).toContain('Your move');
    for (const name of [from, to]) await page.click(`[data-square=${name}]`);
    await eventually(() => text('#sheet')).toContain(then);
  }
  expect(await text('#game-status')).toContain('Checkmate: White wins.');
  await page.focus('#job');
  await page.keyboard.press('ArrowRight');
  expect([await text('#cycle'), await page.$eval('select#job', ({ value }) => value)]).toEqual(['1', '2']);
});

test('an exercise shows a mistake at its line, and passes its solution', async () => {
  const { solution } = sheetOf(exerciseCalled('decoder'));
  for (const [code, verdict] of [
    [solution.replace('set(ours)', 'set(io.piece)'), 'Line 11: '],
    [solution, 'Right on all'],
  ]) {
    await open({ exercise: 'decoder', code });
    await eventually(() => text('#grade')).toContain('Press Run');
    await page.click('#run-answer');
    await eventually(() => text('#grade')).toContain(verdict);
  }
});
