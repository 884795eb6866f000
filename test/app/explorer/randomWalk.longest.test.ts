/** A seeded walk over modes, designs, edits, Back and reload. It must meet no error, and lose no game and no pass. */
import { expect, test } from 'vitest';
import { sheetOf } from '../../../src/app/cli/actions/exercises/sheets.ts';
import { LESSONS } from '../../../src/app/explorer/lessons/lessons.ts';
import { gameOf } from '../../../src/app/explorer/page/game.ts';
import { MODES, VIEWS } from '../../../src/app/explorer/page/place.ts';
import { EXERCISES } from '../../../src/app/explorer/workshop/course/course.ts';
import { Random } from '../../../src/machine/chess/random.ts';
import { formatUci, legalMoves } from '../../../src/machine/chess/rules.ts';
import { SQUARE_NAMES } from '../../../src/machine/chess/squares.ts';
import { DISTINCT_PRESETS } from '../../../src/machine/design/presets.ts';
import { drawn, eventually, faults, open, page, press, reload, text, useSite } from './browser.ts';

useSite();

const ACTIONS = 2000;
const random = new Random(Number(process.env.SEED ?? 1));
const any = <T>(items: readonly T[]) => items[random.below(items.length)];

/** As a student's would, these do nothing to a control that is hidden or disabled. */
const click = (selector: string) =>
  page.evaluate((chosen) => {
    const control = document.querySelector<HTMLElement>(chosen);
    if (control?.checkVisibility()) control.click();
  }, selector);
const select = (selector: string, value: string) =>
  page.evaluate(
    ([chosen, wanted]) => {
      const menu = document.querySelector<HTMLSelectElement>(chosen)!;
      if (
        !menu.checkVisibility() ||
        menu.disabled ||
        ![...menu.options].some((option) => option.value === wanted)
      )
        return;
      menu.value = wanted;
      menu.dispatchEvent(new Event('change', { bubbles: true }));
    },
    [selector, value],
  );
const keyOn = (name: string, key: string) =>
  page.locator(`[data-square=${name}]`).dispatchEvent('keydown', { key });

const look = () =>
  page.evaluate(() => ({
    mode: document.body.dataset.mode,
    fault: document.querySelector('#fault')!.textContent,
    sheet: document.querySelector('#sheet')!.textContent,
    isDrawn: document.querySelector('#stage')!.ariaBusy === 'false',
    ticks: ['lesson', 'exercise'].map(
      (id) => document.querySelector(`#${id}`)!.textContent.split('✓').length - 1,
    ),
    game: JSON.parse(localStorage.getItem('cassius-game-1') ?? 'null') as {
      fen: string;
      moves: string;
    } | null,
  }));

async function move() {
  const { game, mode } = await look();
  const moves =
    mode === 'play' && game
      ? legalMoves(gameOf(game.fen, game.moves).position).filter(({ promotion }) => !promotion)
      : [];
  if (moves.length === 0) return click('#mode-play');
  const uci = formatUci(any(moves));
  for (const name of [uci.slice(0, 2), uci.slice(2)]) await click(`[data-square=${name}]`);
}

async function back() {
  // The first entry of the history is a blank page.
  if (await page.evaluate('navigation.canGoBack')) await page.goBack();
}

/** Each with its weight. Those marked `undoes` are the student's own way to shorten or replace a game. */
const STEPS: { name: string; weight: number; undoes?: true; act: () => Promise<unknown> }[] = [
  { name: 'mode', weight: 12, act: () => click(`#mode-${any(MODES)}`) },
  { name: 'design', weight: 6, act: () => select('#design', any(DISTINCT_PRESETS).name) },
  { name: 'job', weight: 3, act: () => select('#job', any(['', '0', '1', '2'])) },
  { name: 'killers', weight: 1, act: () => click('#killers') },
  { name: 'view', weight: 8, act: () => click(`[data-go="view=${any(VIEWS)}"]`) },
  {
    name: 'figure',
    weight: 3,
    act: () =>
      page.evaluate(
        (nth) =>
          document
            .querySelectorAll('main [data-go]')
            .item(nth)
            ?.dispatchEvent(new Event('click', { bubbles: true })),
        random.below(30),
      ),
  },
  {
    name: 'step',
    weight: 10,
    act: () => click(any(['#forward', '#forward', '#back', '#to-end', '#to-start'])),
  },
  { name: 'square', weight: 6, act: () => click(`[data-square=${any(SQUARE_NAMES)}]`) },
  { name: 'remove', weight: 4, act: () => keyOn(any(SQUARE_NAMES), 'Delete') },
  { name: 'carry', weight: 4, act: () => keyOn(any(SQUARE_NAMES), ' ') },
  {
    name: 'set up',
    weight: 6,
    act: () =>
      click(
        any([
          '#set-up',
          '#swap-turn',
          '#whiteShort',
          '#start-position',
          `#tray :nth-child(${1 + random.below(13)})`,
        ]),
      ),
  },
  { name: 'lesson', weight: 4, act: () => select('#lesson', any(LESSONS).id) },
  {
    name: 'check',
    weight: 4,
    act: () => click(any(['#check', '#reveal', '#fit-design', '#restart-lesson'])),
  },
  { name: 'exercise', weight: 3, act: () => select('#exercise', any(EXERCISES).id) },
  {
    name: 'workshop',
    weight: 3,
    act: () => click(any(['#run-answer', '#reset-answer', '#show-hint', '#show-solution'])),
  },
  { name: 'move', weight: 12, act: move },
  { name: 'why', weight: 3, act: () => click(any(['#why', '#back-to-game'])) },
  {
    name: 'undo',
    weight: 2,
    undoes: true,
    act: () => click(any(['#take-back', '#take-back', '#new-game', '#play-from-here'])),
  },
  { name: 'Back', weight: 5, undoes: true, act: back },
  { name: 'reload', weight: 1, act: reload },
];

test(`${ACTIONS} actions`, { timeout: 1_800_000 }, async () => {
  await open({ lesson: 'square' });
  await eventually(() => text('#question')).toBe(LESSONS[0].question);
  await page.fill('#answer', '3');
  await press('#check');
  await eventually(() => text('#feedback')).toContain('Right');
  await press('#mode-workshop');
  await page.locator('.cm-content').fill(sheetOf(EXERCISES[0]).solution);
  await press('#run-answer');
  await eventually(() => text('#grade')).toContain('Right');

  const deck = STEPS.flatMap((step) => Array<typeof step>(step.weight).fill(step));
  const trail: string[] = [];
  let [before, longest] = [await look(), 0];
  while (trail.length < ACTIONS) {
    const { name, undoes, act } = any(deck);
    trail.push(name);
    await act();
    // Half of the actions meet a page that is still at work.
    if (random.oneIn(2)) await drawn();
    const now = await look();
    const where = `action ${trail.length}, after ${trail.slice(-6).join(', ')}`;
    expect([now.fault, ...faults], where).toEqual(['']);
    if (now.mode === 'workshop') expect(now.ticks[1], where).toBeGreaterThan(0);
    if (now.mode === 'lessons' && now.isDrawn) expect(now.ticks[0], where).toBeGreaterThan(0);
    if (before.game && !(undoes && now.mode === 'play'))
      expect(`${now.game?.fen} ${now.game?.moves}`, where).toContain(
        `${before.game.fen} ${before.game.moves}`,
      );
    if (now.mode === 'play' && now.isDrawn)
      expect(now.sheet, where).toBe(gameOf(now.game!.fen, now.game!.moves).sheet.join(' '));
    longest = Math.max(longest, now.game?.moves.split(' ').length ?? 0);
    before = now;
  }
  expect(longest).toBeGreaterThan(10);
});
