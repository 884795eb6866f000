import { expect, test } from 'vitest';
import type { Engine } from '../../../../src/host/engine/engine.ts';
import type { Adjudication } from '../../../../src/host/lab/match/adjudication.ts';
import type { SideLimits } from '../../../../src/host/lab/match/referee.ts';
import { LocalTable } from '../../../../src/host/lab/match/table.ts';
import { parseTimeControl } from '../../../../src/host/lab/match/timeControl.ts';
import { EnginePlayer } from '../../../../src/host/lab/players/enginePlayer.ts';
import {
  Forfeit,
  type MoveLimits,
  NO_ASSESSMENT,
  type Player,
  type Reply,
} from '../../../../src/host/lab/players/player.ts';
import { ToolError } from '../../../../src/platform/errors.ts';
import { gameOf } from '../support.ts';

const FOOLS_MATE = 'f2f3 e7e5 g2g4 d8h4';
const SHUFFLE = 'g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8';

interface Script {
  readonly moves: string;
  readonly reply?: (ply: number) => Partial<Reply>;
  readonly opening?: ReturnType<typeof gameOf>;
  readonly pace?: SideLimits;
  readonly adjudication?: Adjudication;
  readonly timeMarginMs?: number;
}

/** Both players follow one list of moves. */
function tableFor({
  moves,
  reply,
  opening = gameOf(),
  pace = {},
  adjudication = {},
  timeMarginMs = 0,
}: Script) {
  const opened: string[] = [];
  const limits: MoveLimits[] = [];
  const player: Player = {
    name: 'Script',
    check: () => undefined,
    newGame: () => Promise.resolve(),
    close: () => Promise.resolve(),
    think({ moves: { length: ply } }, given) {
      limits.push(given);
      return Promise.resolve({
        ...NO_ASSESSMENT,
        move: moves.split(' ')[ply],
        elapsedMs: 0,
        ...reply?.(ply),
      });
    },
  };
  const table = new LocalTable((side) => Promise.resolve(opened.push(side)).then(() => player));
  const names = { ours: 'Us', opponent: 'Them' };
  const terms = { event: 'Test', names, paces: { ours: pace, opponent: pace }, adjudication, timeMarginMs };
  return { opened, limits, play: (number = 1) => table.play(number, opening, terms) };
}

test('colours alternate, the points are ours, and the PGN has the comments', async () => {
  const replies = [{}, { score: 35, depth: 4, elapsedMs: 250 }, { score: -7 }, { mate: 1, depth: 2 }];
  const table = tableFor({ moves: FOOLS_MATE, opening: gameOf('f2f3'), reply: (ply) => replies[ply] });
  expect(await table.play(1)).toMatchObject({ points: 0, ending: 'checkmate', forfeit: null });
  const { points, pgn } = await table.play(2);
  expect(points).toBe(1);
  expect(pgn).toContain('[White "Them"]\n[Black "Us"]\n[Result "0-1"]');
  expect(pgn).toContain('[Adjudication "none"]\n[BlackLimits ""]\n[PlyCount "4"]\n[Termination "normal"]');
  expect(pgn.replaceAll('\n', ' ')).toContain(
    '1. f3 {book} 1... e5 {+0.35/4 0.250s} 2. g4 {-0.07 0.000s} 2... Qh4# {+M1/2 0.000s} {checkmate} 0-1',
  );
});

test('clocks gain their increment and their next period, which counts the opening', async () => {
  const pace = { timeControl: parseTimeControl('2/1+0.1') };
  const table = tableFor({
    moves: SHUFFLE,
    opening: gameOf('g1f3'),
    pace,
    reply: () => ({ elapsedMs: 300 }),
  });
  expect(await table.play()).toMatchObject({ points: 0.5, ending: 'repetition' });
  const seen = table.limits.map(({ clock, otherClock }) => [
    clock?.remainingMs,
    clock?.movesToGo,
    otherClock?.remainingMs,
  ]);
  expect(seen.slice(0, 5)).toEqual([
    [1000, 2, 1000],
    [1000, 1, 800],
    [800, 1, 1800],
    [1800, 2, 1600],
    [1600, 2, 1600],
  ]);
});

test('a late move loses even if it mates, unless the margin covers it', async () => {
  const reply = (ply: number) => ({ elapsedMs: ply === 3 ? 1501 : 0 });
  const script = { moves: FOOLS_MATE, pace: { timeControl: parseTimeControl('1+0.5') }, reply };
  const late = await tableFor(script).play();
  expect(late).toMatchObject({ points: 1, forfeit: { by: 'opponent', cause: 'time' } });
  expect(late.pgn).toContain('[Termination "time forfeit"]');
  expect(await tableFor({ ...script, timeMarginMs: 1 }).play()).toMatchObject({ points: 0, forfeit: null });
});

test('a fallen flag draws against a bare king, and is still a forfeit', async () => {
  const opening = gameOf('', '4k3/8/8/8/8/8/8/4K2R w - -');
  const pace = { timeControl: parseTimeControl('1') };
  const game = await tableFor({ moves: 'h1h2', opening, pace, reply: () => ({ elapsedMs: 2000 }) }).play();
  expect(game).toMatchObject({ points: 0.5, forfeit: { by: 'ours', cause: 'time' } });
});

test('the side that crashed, and no other, is started afresh', async () => {
  const reply = (ply: number) => {
    if (ply === 1) throw new Forfeit('crash', 'Gone.');
    return {};
  };
  const table = tableFor({ moves: FOOLS_MATE, reply });
  expect(await table.play(1)).toMatchObject({ points: 1, forfeit: { by: 'opponent', cause: 'crash' } });
  expect(await table.play(2)).toMatchObject({ points: 0, forfeit: { by: 'ours' } });
  expect(table.opened).toEqual(['ours', 'opponent', 'opponent']);
});

test('a resignation is no forfeit', async () => {
  const game = await tableFor({ moves: '', reply: () => ({ move: null }) }).play();
  expect(game).toMatchObject({ points: 0, ending: 'resignation', forfeit: null });
});

test.each([
  ['both see White ahead', [500, -500], 1, 4],
  ['both see Black ahead', [-500, 900], 0, 4],
  ['each sees itself ahead', [500, 500], 0.5, 8],
  ['only the loser sees it', [499, -900], 0.5, 8],
  ['both see a draw', [5, -5], 0.5, 5],
  ['one gives no score', [0, null], 0.5, 8],
])('adjudication when %s', async (_, scores, points, plies) => {
  const adjudication = { resign: { score: 500, moves: 2 }, draw: { score: 5, moves: 1, from: 3 } };
  const game = await tableFor({
    moves: SHUFFLE,
    adjudication,
    reply: (ply) => ({ score: scores[ply % 2] }),
  }).play();
  expect(game).toMatchObject({ points, ending: plies === 8 ? 'repetition' : 'adjudication' });
  expect(game.pgn).toContain(`[PlyCount "${plies}"]`);
});

test('our engine warms up once, off the clock, and its faults are forfeits too', async () => {
  const calls: string[] = [];
  let decide = (): Promise<object> => Promise.resolve({ bestMove: 'e2e5' });
  const engine = {
    name: 'Ours',
    prepare: () => Promise.resolve(),
    newGame: () => calls.push('newGame'),
    think: () => calls.push('think') && { decision: decide() },
  };
  const player = new EnginePlayer(engine as unknown as Engine);
  for (const limits of [{ depth: 1 }, { moveTimeMs: 5 }, { moveTimeMs: 5 }])
    await player.newGame(gameOf(), limits);
  expect(calls).toEqual(['newGame', 'think', 'think', 'newGame', 'newGame']);
  await expect(player.think(gameOf(), {})).rejects.toMatchObject({ kind: 'illegalMove' });
  decide = () => Promise.reject(new ToolError('The board is gone.'));
  await expect(player.think(gameOf(), {})).rejects.toMatchObject({
    kind: 'crash',
    message: 'Ours failed: The board is gone.',
  });
});

test.each([
  ['10+0.1', { moves: null, baseMs: 10_000, incrementMs: 100 }],
  ['40/60', { moves: 40, baseMs: 60_000, incrementMs: 0 }],
  ['40/2:30+.5', { moves: 40, baseMs: 150_000, incrementMs: 500 }],
])('the time control %s', (text, control) => {
  expect(parseTimeControl(text)).toEqual(control);
});

test.each(['0', '0/60', '10+', '-1', 'fast', '10+0,1'])('%s is no time control', (text) => {
  expect(() => parseTimeControl(text)).toThrow('is not a time control');
});
