import { expect, test } from 'vitest';
import { SequentialTest } from '../../../../src/host/lab/match/sprt.ts';
import { standingOf } from '../../../../src/host/lab/match/statistics.ts';
import { Random } from '../../../../src/machine/chess/random.ts';

const gamesOf = (results: string) =>
  Array.from(results, (result, index) => ({ number: index + 1, points: 'LDW'.indexOf(result) / 2 }));

/** Two games in five are drawn. */
function simulated(random: Random, elo: number, count: number) {
  const wins = 1e6 * (1 / (1 + 10 ** (-elo / 400)) - 0.2);
  return Array.from({ length: count }, (_, index) => {
    const ticket = random.below(1e6);
    return { number: index + 1, points: ticket < wins ? 1 : ticket < wins + 4e5 ? 0.5 : 0 };
  });
}

test('Elo and its error, worked by hand', () => {
  // Pairs of 2 and of 1 point: a score of 0.75, with a standard error of 0.25 / sqrt(50).
  const standing = standingOf(gamesOf('WWWL'.repeat(25)));
  expect(standing).toMatchObject({ wins: 75, draws: 0, losses: 25, score: 0.75, pairs: [0, 0, 25, 0, 25] });
  expect(standing.elo).toBeCloseTo(190.85, 2);
  expect(standing.eloError).toBeCloseTo(64.2, 1);
});

test('openings that decide the game add nothing to the error', () => {
  expect(standingOf(gamesOf('WL'.repeat(50))).eloError).toBeLessThan(10);
  expect(standingOf(gamesOf('WWLL'.repeat(25))).eloError).toBeGreaterThan(90);
});

test.each(['W', 'WW', 'W'.repeat(101)])('a sweep is finite, unsure, and above any lesser score', (sweep) => {
  const { elo, eloError } = standingOf(gamesOf(sweep));
  expect(elo).toBeGreaterThan(standingOf(gamesOf(`D${sweep.slice(1)}`)).elo);
  expect(elo + eloError).toBeLessThan(2000);
  expect(eloError).toBeGreaterThan(100);
  expect(standingOf(gamesOf(sweep.replaceAll('W', 'L'))).elo).toBeCloseTo(-elo);
});

test('the interval holds the truth 95 times in 100', () => {
  const random = new Random(1);
  const standings = Array.from({ length: 1000 }, () => standingOf(simulated(random, 80, 100)));
  const share = standings.filter(({ elo, eloError }) => Math.abs(elo - 80) <= eloError).length / 1000;
  expect(Math.abs(share - 0.95)).toBeLessThan(0.02);
});

const SPRT = { elo0: 0, elo1: 100, alpha: 0.05, beta: 0.05 };

function stateAfter(games: ReturnType<typeof gamesOf>) {
  const sequential = new SequentialTest(SPRT);
  sequential.update(games);
  return sequential.state;
}

test.each([
  [0, 'H0'],
  [100, 'H1'],
])('at %d Elo the sequential test accepts %s, within its risk', (elo, truth) => {
  const random = new Random(2);
  const verdicts = Array.from({ length: 100 }, () => stateAfter(simulated(random, elo, 400)).accepted);
  expect(verdicts.filter((verdict) => verdict === truth).length).toBeGreaterThan(89);
});

test('each swept pair adds the logarithm of the ratio of the scores, and a gap holds the test back', () => {
  const games = gamesOf('W'.repeat(40));
  expect(stateAfter(games.slice(0, 10)).llr).toBeCloseTo(5 * Math.log(0.64006 / 0.5), 2);
  expect(stateAfter(games)).toMatchObject({ accepted: 'H1', pairs: 12 });
  expect(stateAfter(games.filter(({ number }) => number !== 5))).toMatchObject({ accepted: null, pairs: 2 });
});
