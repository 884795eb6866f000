/** What a match's games say of the difference in strength. Games come in pairs that share an opening. */

export interface Scored {
  /** From 1; games 1 and 2 are the first pair. */
  readonly number: number;
  /** Our side's: 0, 0.5 or 1. */
  readonly points: number;
}

export interface Standing {
  readonly games: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  /** The share of the points, from 0 to 1. */
  readonly score: number;
  readonly elo: number;
  /** Half the width of the 95% interval. */
  readonly eloError: number;
  /** How many whole pairs gave 0, 0.5, 1, 1.5 and 2 points. */
  readonly pairs: readonly number[];
}

const Z_95 = 1.959964;
const ELO_PER_LOG_ODDS = 400 / Math.LN10;
/** Pairs that all end alike show no spread, yet prove no certainty. This is one pair's, were games coin tosses. */
const LEAST_SQUARES = 0.5;

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The points of each pair, by its index from 0; a pair that is not whole has one entry. */
export function pointsByPair(games: readonly Scored[]): Map<number, number[]> {
  const pairs = new Map<number, number[]>();
  for (const { number, points } of games) {
    const pair = (number - 1) >> 1;
    pairs.set(pair, [...(pairs.get(pair) ?? []), points]);
  }
  return pairs;
}

/** There must be a game. A clean sweep is rated as if one more game had been drawn, which keeps it finite. */
export function standingOf(games: readonly Scored[]): Standing {
  const count = (points: number): number => games.filter((game) => game.points === points).length;
  const score = sum(games.map(({ points }) => points)) / games.length;
  const least = 0.5 / (games.length + 1);
  const rated = Math.min(Math.max(score, least), 1 - least);
  const pairs = [...pointsByPair(games).values()];
  const squares = sum(pairs.map((pair) => (sum(pair) - pair.length * score) ** 2));
  const scoreError = (Z_95 * Math.sqrt(Math.max(squares, LEAST_SQUARES))) / games.length;
  const whole = pairs.filter((pair) => pair.length === 2).map(sum);
  return {
    games: games.length,
    wins: count(1),
    draws: count(0.5),
    losses: count(0),
    score,
    elo: ELO_PER_LOG_ODDS * Math.log(rated / (1 - rated)),
    eloError: (ELO_PER_LOG_ODDS * scoreError) / (rated * (1 - rated)),
    pairs: [0, 0.5, 1, 1.5, 2].map((points) => whole.filter((found) => found === points).length),
  };
}

/** `+35 ± 12` */
export function describeElo({ elo, eloError }: Pick<Standing, 'elo' | 'eloError'>): string {
  return `${Math.round(elo) > 0 ? '+' : ''}${Math.round(elo)} ± ${Math.round(eloError)}`;
}

/** `+5 =2 -3, Elo +70 ± 190` */
export function describeStanding(standing: Standing): string {
  return `+${standing.wins} =${standing.draws} -${standing.losses}, Elo ${describeElo(standing)}`;
}
