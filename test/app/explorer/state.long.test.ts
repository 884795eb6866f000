/** The page under a student's hands: nothing crashes, nothing is lost, and every link and message tells the truth. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LESSONS } from '../../../src/app/explorer/lessons/lessons.ts';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import {
  choose,
  drag,
  drawn,
  eventually,
  fen,
  open,
  page,
  PHONE,
  press,
  reload,
  square,
  text,
  useDevice,
  useSite,
} from './browser.ts';

useSite();

const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1';
const pieceOn = async (name: string) => (await square(name).getAttribute('aria-label'))!.slice(4);
const mode = () => page.getAttribute('body', 'data-mode');
const figureTexts = () => page.locator('#view text').allTextContents();

async function openLesson(index: number) {
  await open({ lesson: LESSONS[index].id });
  await eventually(() => text('#question')).toBe(LESSONS[index].question);
  await eventually(() => new URLSearchParams(page.url().split('#')[1]).get('fen')).toBe(LESSONS[index].fen);
}

async function answer(given: string) {
  await page.fill('#answer', given);
  await press('#check');
  await eventually(() => text('#feedback')).toContain('✓ Right');
}

async function play(from: string, to: string) {
  const before = (await text('#sheet')).split(' ').length;
  await eventually(() => text('#game-status')).toContain('Your move');
  await drawn();
  await press(`[data-square=${from}]`);
  await press(`[data-square=${to}]`);
  await eventually(async () => (await text('#sheet')).split(' ').length).toBeGreaterThanOrEqual(
    Math.max(before + 2, 3) + Number(before > 1),
  );
  await drawn();
}

describe('lessons', () => {
  test('a null move is drawn', async () => {
    await open({ fen: '4r1k1/5ppp/8/8/8/1N6/PPP2PPP/6K1 w - - 0 1', depth: 3, cycle: 1065, view: 'tree' });
    await eventually(() => text('#verdict')).toContain('agrees');
    await page.keyboard.press('c');
    await press('#to-start');
    await page.evaluate(() => {
      const narration = document.querySelector('#narration')!;
      while (!/Passes|Done/.test(narration.textContent))
        dispatchEvent(new KeyboardEvent('keydown', { key: 'm' }));
    });
    await press('#forward');
    expect(await figureTexts()).toContain('pass');
  });

  test('a design with no arbiters says so, and Back returns to the lesson', async () => {
    await openLesson(0);
    await choose('#design', 'cheops');
    expect(await text('#question')).toContain('cheops has no arbiters');
    await page.goBack();
    await eventually(() => text('#question')).toBe(LESSONS[0].question);
    await answer('3');
  });

  test('passes survive a reload', async () => {
    for (const [index, given] of ['3', 'c2 h4 g6 b7', 'f6', 'a5'].entries()) {
      await openLesson(index);
      await answer(given);
    }
    await reload();
    expect((await text('#lesson')).match(/✓/g)).toHaveLength(4);
  });

  test.for(['cheops', 'belle-1976'])(
    '%s stays chosen, and says why it has no adders and no arbiter',
    async (design) => {
      await open({ view: 'adders' });
      const tabs = await page.locator('#tabs button').count();
      await choose('#design', design);
      expect([await text('#lack'), await page.locator('#tabs button').count()]).toEqual([
        expect.stringContaining(`${design} has no adder tree: `),
        tabs,
      ]);
      await openLesson(3);
      await choose('#design', design);
      expect([await text('#question'), await page.inputValue('#design')]).toEqual([
        expect.stringContaining(`${design} has no arbiters`),
        design,
      ]);
      await press('#fit-design');
      await eventually(() => text('#question')).toBe(LESSONS[3].question);
    },
  );

  test('a drag moves no piece, and a finger on one scrolls', async () => {
    await openLesson(0);
    await square('c3').dragTo(page.locator('#view'));
    await square('c3').press('Delete');
    expect([await mode(), await pieceOn('c3')]).toEqual(['lessons', 'white knight']);
    expect(await square('c3').evaluate((button) => getComputedStyle(button).touchAction)).toBe('auto');
  });
});

describe('a game', () => {
  test('outlives Why, Explore, a design that cannot search, and a reload', async () => {
    await open({ mode: 'play', depth: 1 });
    for (const [from, to] of [
      ['g1', 'f3'],
      ['g2', 'g3'],
      ['f1', 'g2'],
    ])
      await play(from, to);
    const sheet = await text('#sheet');
    for (const [away, back] of [
      ['#why', '#mode-play'],
      ['#mode-explore', '#back-to-game'],
      ['#mode-workshop', '#mode-play'],
    ]) {
      await press(away);
      expect(await mode()).not.toBe('play');
      await reload();
      await press(back);
      await eventually(() => text('#sheet')).toBe(sheet);
    }
    await choose('#design', 'belle-1976');
    expect([await text('#game-status'), await text('#sheet')]).toEqual([
      expect.stringContaining('only lists moves'),
      sheet,
    ]);
    await choose('#design', 'brutus');
    await play('e1', 'g1');
  });

  test('Why opens the search that gave the move, whatever has been chosen since', async () => {
    await open({ mode: 'play', depth: 2 });
    await play('e2', 'e4');
    const [move, [nodes]] = [
      (await text('#sheet')).split(' ')[2],
      /[\d,]+ nodes/.exec(await text('#game-status'))!,
    ];
    await choose('#job', '1');
    await choose('#design', 'pocket');
    await press('#why');
    await eventually(() => text('#circuit-result')).toMatch(new RegExp(`${move} \\S+ in ${nodes}`));
    expect([await page.inputValue('#design'), await page.inputValue('#job')]).toEqual(['brutus', '2']);
  });

  test('a move is taken after Step, and a click on another piece selects it', async () => {
    await open({ mode: 'play', depth: 1 });
    for (let step = 0; step < 3; step++) await press('#forward');
    await press('[data-square=g1]');
    await play('e2', 'e4');
    expect(await text('#sheet')).toMatch(/^1\. e4 /);
  });

  test('shows check, and the whole score sheet', async () => {
    const moves = 'a2a3 a7a6 b2b3 b7b6 h2h3 h7h6 g2g3 g7g6 a3a4 a6a5 h3h4 h6h5 d2d4 e7e6 g1f3 f8b4';
    await open({ mode: 'play', moves });
    expect([await text('#game-status'), await page.locator('#drawing .check').count()]).toEqual([
      'Check! Your move.',
      1,
    ]);
    expect(await text('#sheet')).toMatch(/^1\. a3 a6 .* 8\. Nf3 Bb4\+$/);
  });
});

describe('a position', () => {
  test("an edit is of the viewer's position, and not of the circuit's trial move", async () => {
    await open({ fen: '4k3/8/8/3p4/4P3/8/7P/4K3 w - - 0 1' });
    while ((await pieceOn('e4')) !== 'empty') await press('#forward');
    await square('h2').press('Delete');
    expect(await fen()).toBe('4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1');
    await drawn();
    while ((await pieceOn('e4')) !== 'empty') await press('#forward');
    await square('d5').press('Delete');
    expect(await fen()).toBe('4k3/8/8/3p4/8/8/8/4K3 w - - 0 1');
  });

  test('is set up by mouse and keyboard, with its rights', async () => {
    await open({ fen: '4k3/8/8/8/8/8/8/4K3 w - - 0 1' });
    await page.click('#set-up');
    await page.getByRole('button', { name: 'white rook', exact: true }).dragTo(square('h1'));
    await page.getByRole('button', { name: 'black pawn', exact: true }).press('Enter');
    await square('d5').press('Enter');
    expect(await page.isDisabled('#whiteLong')).toBe(true);
    await page.locator('#whiteShort').press('Space');
    await choose('#en-passant', 'd6');
    expect(await fen()).toBe('4k3/8/8/3p4/8/8/8/4K2R w K d6 0 1');
    await square('a8').click();
    expect(await text('#fen-message')).toContain('✗ A pawn stands on a back rank');
    await drag('h1', 'h8');
    expect(await text('#fen-message')).toBe(
      'Black is in check, and so has the move. Castling is lost: White short. En passant on d6 is lost.',
    );
  });

  test.for([
    ['7k/6Q1/6K1/8/8/8/8/8 b - -', 'checkmate'],
    ['7k/8/6QK/8/8/8/8/8 b - -', 'stalemate'],
  ])('%s is named as %s', async ([position, ending]) => {
    for (const depth of ['', 2]) {
      await open({ fen: position, depth, cycle: 'end' });
      await eventually(() => text('#narration')).toContain(`Done: ${ending}.`);
    }
    expect(await text('#caption')).toContain(`Black is ${ending}d.`);
  });
});

describe('the views', () => {
  test('the VCD of a search that is still running holds all of it', async () => {
    await open({ fen: KIWIPETE, view: 'waves' });
    const saving = page.waitForEvent('download');
    await page.selectOption('#job', '3');
    await page.evaluate(async () => {
      while (!document.querySelector('#last-cycle')!.textContent.endsWith('…'))
        await new Promise((go) => setTimeout(go));
      document.querySelector<HTMLElement>('#vcd')!.click();
    });
    const dump = readFileSync(await (await saving).path(), 'utf8');
    await eventually(() => text('#last-cycle')).not.toContain('…');
    expect(dump.slice(-20)).toContain(
      `#${10 * (Number((await text('#last-cycle')).replaceAll(',', '')) + 1)}\n`,
    );
  });

  test('after a choice from a menu, the keys step', async () => {
    await open();
    await page.focus('#examples');
    await choose('#examples', START_FEN);
    for (const key of ['ArrowRight', 'c']) await page.keyboard.press(key);
    expect([await text('#cycle'), await fen()]).toEqual(['2', START_FEN]);
  });

  test.for([
    ['typescript', "piece.kind.is('pawn')", 'piece.side.is(turn)'],
    ['verilog', 'piece_kind == KIND_PAWN', 'piece_kind == KIND_QUEEN'],
  ])("only true expressions of the queen's %s are marked", async ([pane, untrue, marked]) => {
    await open({ view: 'square', square: 'd1', pane });
    const marks = await page.locator('#source mark').allTextContents();
    expect(await text('#source')).toContain(untrue);
    expect(marks).toEqual(expect.arrayContaining([marked, 'ours']));
    expect(marks.filter((mark) => /pawn|knight\b|none|^piece.kind$/i.test(mark))).toEqual([]);
  });

  test('the figures of cycle 0 agree', async () => {
    await open({ view: 'adders' });
    expect((await figureTexts()).join()).not.toContain('Not settled');
    await open({ view: 'arrays', fen: START_FEN });
    const sums = [
      ...(await figureTexts()).join().matchAll(/(\d+) found,−,(\d+) masked(?:, (\d+) barred)?,(\d+) asking/g),
    ];
    expect(sums.map(([, found, masked, barred = 0, asking]) => +found - +masked - +barred - +asking)).toEqual(
      [0, 0],
    );
  });

  test('any node of a finished search opens, with its score and its children', async () => {
    await open({ depth: 2, cycle: 'end', view: 'tree' });
    await eventually(() => text('#verdict')).toContain('agrees');
    const counter = await text('.counter');
    const rootMoves = new Set<string>();
    const more = (way: string) => page.locator(`[aria-label$="${way} moves at ply 1"]`);
    while (await more('earlier').count()) await more('earlier').dispatchEvent('click');
    for (let hasMore = true; hasMore;) {
      const row = await page.$$eval('#view [data-go^="node="]', (all) =>
        all.filter((node) => node.querySelector('rect[y="71"]')).map((node) => node.ariaLabel!),
      );
      for (const label of row) rootMoves.add(label.split(',')[0]);
      hasMore = (await more('later').count()) > 0;
      if (hasMore) await more('later').dispatchEvent('click');
    }
    expect(rootMoves.size).toBe(34);
    await press('[aria-label^="Nb5,"]');
    expect([await text('.counter'), await figureTexts()]).toEqual([
      counter,
      expect.arrayContaining(['Nb5', '✂ −602', 'ply 2']),
    ]);
    await page.getByText('Go to the cycle').click();
    expect(await text('#narration')).toContain('Enters a node at ply 1');
  });
});

test('a link opens what it names, or says why not', async () => {
  await open({ mode: 'lessons' });
  await eventually(fen).toBe(LESSONS[0].fen);
  await open({ mode: 'play', moves: 'e2e4 e7e5' });
  await eventually(() => text('#sheet')).toBe('1. e4 e5');
  await open({ mode: 'play', moves: 'e2e4 e7e5 e4e5' });
  await eventually(() => text('#notice')).toContain('e4e5 is not legal');
  await open({ view: 'arbiter' });
  await eventually(() => text('#tabs [aria-pressed=true]')).toBe('Arbiter');
  await open({ term: 'bogus' });
  await eventually(() => text('#notice')).toContain('brutus has no term "bogus". It has material');
});

describe('on a phone', () => {
  const topOf = (selector: string) =>
    page.locator(selector).evaluate((element) => element.getBoundingClientRect().top + scrollY);

  test('nothing covers the first rank, and no message moves the board', async () => {
    await useDevice(PHONE);
    await open({ mode: 'play', depth: 1 });
    const top = await topOf('#squares');
    const { x, y, height } = (await square('e1').boundingBox())!;
    expect(
      await page.evaluate(
        ([left, low]) => document.elementFromPoint(left, low)?.getAttribute('data-square'),
        [x + 5, y + height - 2],
      ),
    ).toBe('e1');
    for (const name of ['e2', 'e5']) await square(name).tap();
    await eventually(() => text('#game-status')).toContain('not a legal');
    expect(await topOf('#squares')).toBe(top);
    await play('e2', 'e4');
    expect(await topOf('#squares')).toBe(top);

    await openLesson(1);
    const inLesson = await topOf('#squares');
    await press('#check');
    await eventually(() => text('#feedback')).toContain('Not yet');
    expect(await topOf('#squares')).toBe(inLesson);
  });

  test('a finger sets up a position, and the Square view opens on the screen', async () => {
    await useDevice(PHONE);
    await open({ fen: '4k3/8/8/8/8/8/8/4K3 w - - 0 1' });
    const top = await topOf('#squares');
    await page.tap('#set-up');
    await page.getByRole('button', { name: 'white queen', exact: true }).tap();
    await square('e4').tap();
    await page.tap('#setup-done');
    expect([await fen(), await topOf('#squares')]).toEqual(['4k3/8/8/8/4Q3/8/8/4K3 b - - 0 1', top]);
    await square('e4').tap();
    const { y } = (await page.locator('#square-title').boundingBox())!;
    expect(y).toBeGreaterThan((await page.locator('footer').boundingBox())!.height);
    expect(y).toBeLessThan(PHONE.viewport.height / 2);
  });
});
