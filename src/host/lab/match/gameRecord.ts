/** A finished game as a match keeps it: from our side's view, with its PGN. */
import { z } from 'zod';
import { formatPgn } from '../../../machine/chess/pgnWriter.ts';
import type { Colour } from '../../../machine/chess/pieces.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import { FORFEIT_CAUSES, type ForfeitCause, type Reply } from '../players/player.ts';
import { describeAdjudication } from './adjudication.ts';
import type { SideLimits, PlayedGame, Rules } from './referee.ts';
import { formatTimeControl } from './timeControl.ts';

export const SIDES = ['ours', 'opponent'] as const;
export type Side = (typeof SIDES)[number];
export type BySide<T> = Readonly<Record<Side, T>>;

export const GameRecord = z.object({
  number: z.int().min(1),
  points: z.literal([0, 0.5, 1]),
  ending: z.string(),
  forfeit: z.object({ by: z.enum(SIDES), cause: z.enum(FORFEIT_CAUSES), message: z.string() }).nullable(),
  pgn: z.string(),
});
export type GameRecord = z.infer<typeof GameRecord>;

/** What all the games of a match share. */
export interface MatchConditions extends Rules {
  readonly event: string;
  readonly names: BySide<string>;
  readonly paces: BySide<SideLimits>;
}

/** In the words of the PGN standard. */
const TERMINATIONS: Readonly<Record<ForfeitCause, string>> = {
  illegalMove: 'rules infraction',
  crash: 'abandoned',
  time: 'time forfeit',
};

/** We have White in the first game of each pair. */
export function sidesOf(number: number): Readonly<Record<Colour, Side>> {
  return number % 2 === 1 ? { white: 'ours', black: 'opponent' } : { white: 'opponent', black: 'ours' };
}

/** `10+0.1, depth 6` */
export function describePace({ timeControl, moveTimeMs, depth, nodes, cycles }: SideLimits): string {
  return [
    timeControl && formatTimeControl(timeControl),
    moveTimeMs && `${moveTimeMs} ms a move`,
    depth && `depth ${depth}`,
    nodes && counted(nodes, 'node'),
    cycles && counted(cycles, 'cycle'),
  ]
    .filter(Boolean)
    .join(', ');
}

/** `+0.35/12 0.251s`, for the side that moved. */
function commentOf({ score, mate, depth, elapsedMs }: Reply): string {
  const value = mate ?? score;
  const time = `${(elapsedMs / 1000).toFixed(3)}s`;
  if (value === null) return time;
  const size = mate === null ? (Math.abs(value) / 100).toFixed(2) : `M${Math.abs(mate)}`;
  return `${value < 0 ? '-' : '+'}${size}${depth === null ? '' : `/${depth}`} ${time}`;
}

function pgnOf(
  game: PlayedGame,
  number: number,
  { event, names, paces, adjudication }: MatchConditions,
): string {
  const { white, black } = sidesOf(number);
  const { moves, replies, ending, forfeit } = game;
  const { timeControl } = paces.ours;
  const tags = {
    Event: event,
    Date: new Date().toISOString().slice(0, 10).replaceAll('-', '.'),
    Round: String(number),
    White: names[white],
    Black: names[black],
    TimeControl: timeControl ? formatTimeControl(timeControl) : '-',
    WhiteLimits: describePace(paces[white]),
    BlackLimits: describePace(paces[black]),
    Adjudication: describeAdjudication(adjudication),
    PlyCount: String(moves.length),
    Termination: forfeit ? TERMINATIONS[forfeit.cause] : ending === 'adjudication' ? ending : 'normal',
  };
  const comments = [...moves.slice(replies.length).map(() => 'book'), ...replies.map(commentOf)];
  return formatPgn({ ...game, tags, comments, lastComment: forfeit?.message ?? ending });
}

export function recordOf(game: PlayedGame, number: number, terms: MatchConditions): GameRecord {
  const sides = sidesOf(number);
  const { result, ending, forfeit } = game;
  const points = result === '1/2-1/2' ? 0.5 : sides[result === '1-0' ? 'white' : 'black'] === 'ours' ? 1 : 0;
  const pgn = pgnOf(game, number, terms);
  return { number, points, ending, forfeit: forfeit ? { ...forfeit, by: sides[forfeit.by] } : null, pgn };
}
