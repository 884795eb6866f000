/** The explorer's site in Chromium, with a fresh profile for each test. Any error or request fails the test. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeEach, expect } from 'vitest';
import { buildSite } from '../../../src/app/cli/actions/explore/site.ts';
import { temporaryFolder, writeWholeFile } from '../../../src/platform/files.ts';
import { needs } from '../../support/programs.ts';
import { launchChromium } from './chromium.ts';

export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const PATIENCE_MS = 60_000;

let stockSite: Promise<string> | undefined;

export function stockSiteFile() {
  return (stockSite ??= buildSite('brutus', () => undefined).then(({ html }) => {
    const file = join(temporaryFolder(), 'index.html');
    writeWholeFile(file, html);
    return file;
  }));
}

export let page: Page;
export let file: string;
/** The page's errors so far. A test that expects one takes it out. */
export const faults: string[] = [];
const requests: string[] = [];
let browser: Browser | undefined;

export async function useDevice(device: BrowserContextOptions) {
  if (page?.isClosed() === false) await page.context().close();
  page = await browser!.newPage(device);
  page.setDefaultTimeout(PATIENCE_MS);
  page.on(
    'console',
    (message) => ['error', 'warning'].includes(message.type()) && faults.push(message.text()),
  );
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('request', (request) => requests.push(request.url()));
}

export function useSite(siteFile: () => Promise<string> = stockSiteFile) {
  beforeEach(async (context) => {
    needs(context, 'chromium');
    if (browser === undefined) [file, browser] = [await siteFile(), await launchChromium()];
    await useDevice(LAPTOP);
  });
  afterEach(() => {
    const isOwn = /^(blob:|data:|(file:.*\/index\.html|http:\/\/127\.0\.0\.1:\d+\/)(#|$))/;
    expect([...faults.splice(0), ...requests.splice(0).filter((url) => !isOwn.test(url))]).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    browser = undefined;
  });
}

export const eventually = <T>(read: () => Promise<T> | T) => expect.poll(read, { timeout: PATIENCE_MS });
export const text = (selector: string) => page.locator(selector).innerText();
export const square = (name: string) => page.locator(`[data-square=${name}]`);
export const fen = () => page.inputValue('#fen');
/** Quicker than a real click, which waits for frames to be drawn. */
export const press = (selector: string) => page.locator(selector).dispatchEvent('click');
export const drawn = () => page.waitForSelector('#stage[aria-busy=false]', { state: 'attached' });
export const drag = (from: string, to: string) => square(from).dragTo(square(to));

export async function open(place: Record<string, string | number> = {}) {
  const query = new URLSearchParams(
    Object.entries({ design: 'brutus', ...place }).map(([key, value]) => [key, String(value)]),
  );
  await page.goto(`${pathToFileURL(file).href}#${query}`);
  await drawn();
}

export async function reload() {
  await page.reload();
  await drawn();
}

export async function choose(menu: string, value: string) {
  await page.selectOption(menu, value);
  await drawn();
}
