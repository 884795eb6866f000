/**
 * The explorer page's speed in Chromium: `npx tsx bench/explorer.ts [--json]`. Each figure is given by the wall
 * clock, and as the CPU time of the page's thread, which a busy machine disturbs less.
 */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { buildSite, SITE_FILE } from '../src/app/cli/actions/explore/site.ts';
import { sheetOf } from '../src/app/cli/actions/exercises/sheets.ts';
import { formatTable, left, right } from '../src/app/cli/output/table.ts';
import { VIEWS } from '../src/app/explorer/page/place.ts';
import { exerciseCalled } from '../src/app/explorer/workshop/course/course.ts';
import { DEFAULT_PRESET } from '../src/machine/design/presets.ts';
import { temporaryFolder, writeWholeFile } from '../src/platform/files.ts';
import { launchChromium } from '../test/app/explorer/chromium.ts';

const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1';
const LOADS = 3;
const RUNS = 5;
/** Each way, in each view. */
const STEPS = 6;
/** Just short of a snapshot, where a step back has the most to replay. */
const FIRST_CYCLE = 500;
const PATIENCE_MS = 600_000;

interface Time {
  readonly wallMs: number;
  readonly cpuMs: number;
}

interface Figure extends Time {
  readonly name: string;
  readonly targetMs: number | null;
}

interface Tab {
  readonly page: Page;
  /** Of the page's thread so far: script, layout and painting. */
  cpuMs(): Promise<number>;
}

async function openTab(browser: Browser, url: string): Promise<Tab> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(PATIENCE_MS);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.goto(url, { waitUntil: 'commit' });
  await page.waitForFunction(() => document.querySelector('#stage')?.ariaBusy === 'false');
  const cpuMs = async (): Promise<number> => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
  };
  return { page, cpuMs };
}

/** Resolves, in the page, once the next frame has been painted. */
const PAINTED = 'new Promise((done) => requestAnimationFrame(() => setTimeout(done)))';

async function timeLoad(browser: Browser, url: string): Promise<Time> {
  const { page, cpuMs } = await openTab(browser, url);
  const time = {
    wallMs: await page.evaluate<number>(`${PAINTED}.then(() => performance.now())`),
    cpuMs: await cpuMs(),
  };
  await page.close();
  return time;
}

async function timeClick({ page, cpuMs }: Tab, selector: string): Promise<Time> {
  const before = await cpuMs();
  const wallMs = await page.evaluate<number>(`{
    const start = performance.now();
    document.querySelector(${JSON.stringify(selector)}).click();
    ${PAINTED}.then(() => performance.now() - start);
  }`);
  return { wallMs, cpuMs: (await cpuMs()) - before };
}

async function timeSteps(browser: Browser, url: string): Promise<Time[]> {
  const tab = await openTab(browser, `${url}&depth=2&cycle=${FIRST_CYCLE}&view=tree`);
  await tab.page.waitForSelector('#verdict.right');
  const times: Time[] = [];
  for (const view of VIEWS) {
    await timeClick(tab, `[data-go="view=${view}"]`);
    for (let step = 0; step < 2 * STEPS; step++)
      times.push(await timeClick(tab, step < STEPS ? '#forward' : '#back'));
  }
  await tab.page.close();
  return times;
}

/** From Run to the verdict on the victim square's solution, which has the most cases. The first comes as the workshop opens. */
async function timeVerdicts(browser: Browser, url: string): Promise<Time[]> {
  const answer = new URLSearchParams({
    mode: 'workshop',
    exercise: 'victim',
    code: sheetOf(exerciseCalled('victim')).solution,
  });
  const { page, cpuMs } = await openTab(browser, `${url}&${answer}`);
  const times: Time[] = [];
  for (let run = 0; run < RUNS; run++) {
    const [startedAt, before] = [performance.now(), await cpuMs()];
    await page.locator('#run-answer').dispatchEvent('click');
    await page.waitForFunction(() => document.querySelector('#grade .right'));
    times.push({ wallMs: performance.now() - startedAt, cpuMs: (await cpuMs()) - before });
  }
  await page.close();
  return times;
}

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  readonly dur?: number;
  readonly tdur?: number;
}

/** Every task of the page's thread, from the choice of a search that runs to the node limit until its verdict. */
async function timeLongSearch(browser: Browser, url: string): Promise<{ whole: Time; tasks: Time[] }> {
  const { page, cpuMs } = await openTab(browser, `${url}&view=tree`);
  await browser.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
  const [startedAt, before] = [performance.now(), await cpuMs()];
  await page.evaluate('performance.mark("page thread"), null');
  await page.selectOption('#job', '7');
  await page.waitForFunction(
    () => /agrees.*nodes/.test(document.querySelector('#verdict')?.textContent ?? ''),
    null,
    {
      polling: 250,
    },
  );
  const whole = { wallMs: performance.now() - startedAt, cpuMs: (await cpuMs()) - before };
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as {
    traceEvents: TraceEvent[];
  };
  await page.close();
  const thread = traceEvents.find(({ name }) => name === 'page thread');
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) => name.endsWith('RunTask') && pid === thread?.pid && tid === thread.tid,
  );
  if (tasks.length === 0) throw new Error("The trace holds none of the page's tasks.");
  return { whole, tasks: tasks.map(({ dur = 0, tdur = 0 }) => ({ wallMs: dur / 1000, cpuMs: tdur / 1000 })) };
}

function figure(name: string, times: readonly Time[], quantile: number, targetMs: number | null): Figure {
  const pick = (clock: keyof Time): number =>
    Math.round(
      times.map((time) => time[clock]).sort((a, b) => a - b)[Math.round(quantile * (times.length - 1))],
    );
  return { name, wallMs: pick('wallMs'), cpuMs: pick('cpuMs'), targetMs };
}

async function measure(browser: Browser, url: string): Promise<Figure[]> {
  const loads: Time[] = [];
  for (let load = 0; load < LOADS; load++) loads.push(await timeLoad(browser, url));
  const steps = await timeSteps(browser, url);
  const verdicts = await timeVerdicts(browser, url);
  const search = await timeLongSearch(browser, url);
  return [
    figure('usable after opening, median', loads, 0.5, 2000),
    figure('a step painted, median', steps, 0.5, 50),
    figure('a step painted, slowest', steps, 1, 50),
    figure("Run to a square's verdict, median", verdicts, 0.5, 1000),
    figure("Run to a square's verdict, slowest", verdicts, 1, 1000),
    figure('longest task in a search of 100,000 nodes', search.tasks, 1, 100),
    figure('that search, with its verdict', [search.whole], 1, null),
  ];
}

const file = join(temporaryFolder(), SITE_FILE);
writeWholeFile(file, (await buildSite(DEFAULT_PRESET, () => undefined)).html);
const browser = await launchChromium();
const url = `${pathToFileURL(file).href}#fen=${encodeURIComponent(KIWIPETE)}`;
const figures = await measure(browser, url).finally(() => browser.close());
const columns = [
  left(`${DEFAULT_PRESET}, Chromium ${browser.version()}`),
  right('wall ms'),
  right('CPU ms'),
  right('target'),
];
const rows = figures.map(({ name, wallMs, cpuMs, targetMs }) =>
  [name, wallMs, cpuMs, targetMs ?? '-'].map(String),
);
console.log(
  process.argv.includes('--json')
    ? JSON.stringify({ figures }, null, 2)
    : formatTable(columns, rows).join('\n'),
);
