/** The page in Chromium, as `cassius explore --out` writes it for a design file with code of its own. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve } from '../../../src/app/cli/actions/explore/server.ts';
import { LESSONS } from '../../../src/app/explorer/lessons/lessons.ts';
import { VIEWS } from '../../../src/app/explorer/page/place.ts';
import { parseFen, START_FEN } from '../../../src/machine/chess/fen.ts';
import { squareNumber } from '../../../src/machine/chess/squares.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { packageRoot, temporaryFolder, writeWholeFiles } from '../../../src/platform/files.ts';
import { runProgram } from '../../../src/platform/processes.ts';
import {
  drag,
  eventually,
  fen,
  file,
  LAPTOP,
  open,
  page,
  PHONE,
  press,
  square,
  text,
  useDevice,
  useSite,
} from './browser.ts';

const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1';
const OWN_NAME = '<i>Zoë & co';

const DESIGN_FILES = {
  'design.ts': `import { defineTerm, weight } from 'cassius';
    const pawnsOnSeventh = defineTerm({
      name: 'pawnsOnSeventh',
      doc: 'Pawns about to promote.',
      weights: { pawn: weight(77, 99) },
      circuit: ({ us }, { pawn }, score) => score.add(pawn, [48, 49, 50, 51, 52, 53, 54, 55].map((at) => us.pawn.has(at))),
      software: ({ us }, { pawn }, score) => score.add(pawn, us.pawn.squares().filter((at) => at >= 48).length),
    });
    const priority = { victim: ({ square }) => Number(square[1]), aggressor: () => 0 };
    export default { extends: 'pocket', name: ${JSON.stringify(OWN_NAME)}, parts: { terms: [pawnsOnSeventh], priority } };`,
};

useSite(async () => {
  const folder = join(temporaryFolder(), 'with a blank');
  writeWholeFiles(folder, DESIGN_FILES);
  const command = [
    join(packageRoot, 'src/app/cli/main.ts'),
    'explore',
    '--design',
    'design.ts',
    '--out',
    'a/sub path',
  ];
  await runProgram(process.execPath, ['--import', import.meta.resolve('tsx/esm'), ...command], {
    cwd: folder,
  });
  return join(folder, 'a/sub path/index.html');
});

const shownMoves = (selector: string) =>
  page.$$eval(selector, (all) => all.map((each) => each.getAttribute('data-move')));
const reference = (changes = {}) => new ReferenceEngine(resolveDesign({ extends: 'brutus', ...changes }));

test.for(['brutus', 'pocket'])("the moves that %s shows are the reference's, in order", async (design) => {
  await open({ design, view: 'tree', fen: KIWIPETE });
  expect(await shownMoves('#circuit-result button')).toEqual([]);
  await press('#to-end');
  const { moves } = reference({ extends: design }).run({ kind: 'moves', position: parseFen(KIWIPETE) });
  expect(moves).toHaveLength(48);
  expect(await shownMoves('#circuit-result .listed')).toEqual(moves);
  await eventually(() => text('#verdict')).toBe('✓ The reference agrees: 48 moves, in the same order.');
  expect(await shownMoves('#reference-result [data-move]')).toEqual(moves);
});

async function lessonAnswer(id: string): Promise<string | string[]> {
  const position = parseFen(LESSONS.find((lesson) => lesson.id === id)!.fen);
  const sumWithout = (name: 'e5' | 'h1') => {
    const { terms } = reference().run({
      kind: 'evaluate',
      position: { ...position, board: position.board.with(squareNumber(name), 0) },
    });
    return terms.reduce((sum, { middlegame }) => sum + middlegame, 0);
  };
  const nodes = (killers: boolean) =>
    reference({ search: { killers } }).run({ kind: 'search', position, depth: 3 }).nodes;
  if (id === 'adders') return String(sumWithout('h1') - sumWithout('e5'));
  if (id === 'killer') {
    await page.uncheck('#killers');
    await eventually(() => text('#circuit-result')).toContain(`${nodes(false)} nodes`);
    return String(nodes(false) - nodes(true));
  }
  if (id === 'network') return String(await page.locator('.fires.white').count());
  if (id === 'fsm') {
    while (!(await text('#narration')).includes('Cut-off')) await press('#forward');
    return /is in (\w+)/.exec((await page.getAttribute('#view svg', 'aria-label'))!)![1];
  }
  const squares = { rays: 'c2 h4 g6 b7', victim: 'f6', aggressor: 'a5', mask: 'c7 f6 e3', legality: 'e5 d6' }[
    id
  ];
  return squares?.split(' ') ?? '3';
}

test('a student walks through every lesson, and is told right from wrong', async () => {
  await open();
  await page.click('#mode-lessons');
  for (const { id, question, asksFor } of LESSONS) {
    await eventually(() => text('#question')).toBe(question);
    await press('#check');
    await eventually(() => text('#feedback')).toContain('✗ Not yet');
    const answer = await lessonAnswer(id);
    if (typeof answer !== 'string') for (const name of answer) await press(`[data-square=${name}]`);
    else if (asksFor === 'state') await page.selectOption('#answer', answer);
    else await page.fill('#answer', answer);
    await press('#check');
    await eventually(() => text('#feedback')).toContain('✓ Right');
    await press('#next-lesson');
  }
  expect(await text('#course-score')).toBe('You have passed 10 of the 10 lessons.');
  await page.click('#on-to-workshop');
  await eventually(() => text('#task')).toContain('A piece decoder');
});

test('a link opens a lesson, on a design that has what it needs', async () => {
  await open({ design: 'belle', lesson: 'killer' });
  await eventually(() => text('#lesson-text')).toContain('belle has no killers');
  expect(await page.inputValue('#design')).toBe(OWN_NAME);
});

test('dragging plays a legal move, sets up any other, and refuses what is no position', async () => {
  await open({ fen: START_FEN });
  await drag('e2', 'e4');
  await eventually(() => square('e4').getAttribute('aria-label')).toBe('e4, white pawn');
  expect(await fen()).toMatch(/^rnbqkbnr\/pppppppp\/8\/8\/4P3\/8\/PPPP1PPP\/RNBQKBNR b KQkq/);
  await drag('d8', 'h5');
  expect(await fen()).toMatch(/^rnb1kbnr\/pppppppp\/8\/7q\/4P3\/8\/PPPP1PPP\/RNBQKBNR b/);
  await square('e1').dragTo(page.locator('#view'));
  expect(await text('#fen-message')).toMatch(/✗ White has no king/);
  await page.goBack();
  await eventually(fen).toMatch(/^rnbqkbnr.*4P3/);

  await open({ fen: '7k/P7/8/8/8/8/8/K7 w - - 0 1' });
  await drag('a7', 'a8');
  await page.getByRole('button', { name: 'knight', exact: true }).click();
  await eventually(fen).toBe('N6k/8/8/8/8/8/8/K7 b - - 0 1');
});

test('stepping back restores the picture, and a shared URL opens on it', async () => {
  await open({ design: 'pocket', depth: 2, view: 'waves', fen: KIWIPETE, cycle: 511 });
  await eventually(() => text('.counter')).toMatch(/^cycle 511 of [\d,]+$/);
  const picture = () => page.innerHTML('main');
  const before = await picture();
  await page.click('#forward');
  expect(await picture()).not.toBe(before);
  await page.click('#back');
  expect(await picture()).toBe(before);

  await page.selectOption('#stride', 'node');
  await press('#forward');
  expect(await text('#narration')).toContain('Enters a node');
  await page.selectOption('#stride', 'move');
  await press('#back');
  expect(await text('#narration')).toContain('Makes');
  const [counter, drawing, view] = [
    await text('.counter'),
    await page.innerHTML('#drawing'),
    await page.innerHTML('#view'),
  ];
  await eventually(() => page.url()).toContain(`cycle=${await text('#cycle')}`);

  const { server, url } = await serve(readFileSync(file, 'utf8'), 0);
  await page.goto(url + new URL(page.url()).hash).finally(() => server.close());
  await eventually(() => text('.counter')).toBe(counter);
  expect([await page.innerHTML('#drawing'), await page.innerHTML('#view'), await fen()]).toEqual([
    drawing,
    view,
    KIWIPETE,
  ]);
});

test('the keyboard alone steps, runs, moves a piece and looks into a square', async () => {
  await open({ fen: START_FEN });
  const keys = async (names: string) => {
    for (const name of names.split(' ')) await page.keyboard.press(name);
  };
  await page.focus('#view');
  await keys('ArrowRight ArrowRight c ArrowLeft');
  expect(await text('#cycle')).toBe('2');
  await keys('Home r');
  await eventually(async () => Number(await text('#cycle'))).toBeGreaterThan(0);
  await keys('r Tab Enter');
  expect(await text('#run')).toBe('Run');
  expect(await page.evaluate(() => document.activeElement?.getAttribute('data-go'))).toBe('array=victims');

  await square('g1').focus();
  await keys('Space ArrowUp ArrowUp ArrowLeft Space');
  await eventually(() => square('f3').getAttribute('aria-label')).toBe('f3, white knight');
  await keys('ArrowUp ArrowUp ArrowUp Enter');
  expect(await text('#square-title')).toBe('f6 empty, victim array');
  expect(await text('[data-signal=byPiece]')).toBe('byPiece 1');
  await keys(`${'Tab '.repeat(VIEWS.length + 3)}Enter`);
  expect(await text('#source')).toContain("defineModule('victim_square'");
  await keys('Tab Enter');
  expect(await text('#source')).toContain('module cassius_victim_square');
});

test('a bad FEN gets a message beside the field, and markup stays text', async () => {
  await open({ fen: START_FEN });
  await page.fill('#fen', '8/8/8/8/8/8/8/K7 w - -');
  await page.press('#fen', 'Enter');
  expect(await text('.fen ~ #fen-message')).toMatch(/✗ Black has no king/);
  expect(await page.getAttribute('#fen', 'aria-invalid')).toBe('true');
  expect(await square('e8').getAttribute('aria-label')).toBe('e8, black king');

  const markup = '<img/src=x><u>';
  await open({ fen: markup, design: markup, term: markup, view: `"${markup}`, lesson: markup });
  await eventually(() => text('#notice')).toContain(`design cannot be "${markup}"`);
  expect(await text('#notice')).toContain('FEN is wrong');
  expect(await page.locator('img, u, option i').count()).toBe(0);
});

test("a user's own term and priority rule reach the circuit and the reference", async () => {
  await open({ design: OWN_NAME, fen: 'k7/6P1/8/8/8/8/r7/4K3 w - - 0 1', view: 'adders', cycle: 3 });
  await eventually(() => page.locator('[aria-label^="pawnsOnSeventh: 77."]').count()).toBe(1);
  await press('[data-go="view=tree"]');
  await press('#to-end');
  expect((await shownMoves('#circuit-result .listed'))[0]).toBe('g7g8q');
  await page.selectOption('#job', '3');
  await eventually(() => text('#verdict')).toMatch(/✓ The reference agrees: [\d,]+ nodes/);
  await press('[data-go="view=square"]');
  await press('[data-go="pane=typescript"]');
  expect(await text('#source')).toContain("defineModule('shared_square'");
});

test("in a game the circuit answers with its search's best move, and can say why", async () => {
  await open({ depth: 2 });
  await page.click('#mode-play');
  await eventually(() => square('e2').getAttribute('aria-label')).toBe('e2, white pawn');
  await drag('e2', 'e5');
  expect(await text('#game-status')).toContain('not a legal move');
  await square('e2').click();
  await square('e4').click();
  const position = parseFen('rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1');
  const { bestMove, nodes } = reference().run({ kind: 'search', position, depth: 2 });
  await eventually(() => page.url()).toContain(`moves=e2e4+${bestMove}`);
  await press('#why');
  await eventually(() => text('#circuit-result')).toContain(`in ${nodes} nodes`);
  await page.goBack();
  await eventually(() => text('#sheet')).toMatch(/^1\. e4 \w+$/);
  await press('#take-back');
  await eventually(() => text('#sheet')).toBe('');

  await open({ mode: 'play', fen: START_FEN, moves: 'f2f3 e7e5 g2g4', depth: 1 });
  await eventually(() => text('#game-status')).toContain('Checkmate: Black wins.');
});

test('a long search can be stepped, and left, while it runs', async () => {
  await open({ fen: KIWIPETE, depth: 7, view: 'tree' });
  const stepped = await page.evaluate(async () => {
    while (!document.querySelector('#last-cycle')!.textContent.endsWith('…'))
      await new Promise(requestAnimationFrame);
    document.querySelector<HTMLElement>('#forward')!.click();
    return document.querySelector('.counter')!.textContent;
  });
  expect(stepped).toMatch(/cycle 1 of [\d,]+…/);
  await page.selectOption('#job', '');
  await eventually(() => text('#verdict')).toContain('48 moves');
});

test('the waveforms download as a VCD file', async () => {
  await open({ view: 'waves' });
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#vcd')]);
  const dump = readFileSync(await download.path(), 'utf8');
  expect(download.suggestedFilename()).toBe('brutus.vcd');
  expect(dump).toMatch(/\$var wire 1 \S+ step_make \$end/);
  expect(dump.endsWith(`#${10 * (Number(await text('#last-cycle')) + 1)}\n`)).toBe(true);
});

test.for([
  ['a projector', LAPTOP],
  ['a phone', PHONE],
] as const)('every view fits %s', async ([, device]) => {
  await useDevice(device);
  await open({ fen: KIWIPETE, depth: 1, cycle: 20 });
  for (const view of VIEWS) {
    await press(`[data-go="view=${view}"]`);
    const overflow = await page.evaluate(() => {
      const [root, panel] = [document.documentElement, document.querySelector('#view')!];
      return {
        x: Math.max(root.scrollWidth - root.clientWidth, panel.scrollWidth - panel.clientWidth),
        y: root.scrollHeight - root.clientHeight,
      };
    });
    expect(overflow, view).toEqual({ x: 0, y: device === LAPTOP ? 0 : expect.any(Number) });
  }
});
