/** Reads the arguments of UCI's `position`, `go` and `setoption`. */
import { formatFen, parseFen, START_POSITION, type WarningHandler } from '../../../../machine/chess/fen.ts';
import { NotationError } from '../../../../machine/chess/notationError.ts';
import type { Colour } from '../../../../machine/chess/pieces.ts';
import type { Position } from '../../../../machine/chess/position.ts';
import { InputError } from '../../../../platform/errors.ts';
import { quote } from '../../../../platform/wording/printable.ts';
import type { GameClock, Limits } from '../../engine.ts';
import { numberOf, wordsOf } from '../dialogue.ts';
import { Scoresheet } from '../scoresheet.ts';

export const EMPTY_STRING = '<empty>';

const MOVE = /^[a-h][1-8][a-h][1-8][nbrq]?$/i;

function startOf(words: readonly string[], warn: WarningHandler): Position {
  const fen = words.indexOf('fen');
  if (fen >= 0) return parseFen(words.slice(fen + 1).join(' '), warn);
  if (!words.includes('startpos')) throw new NotationError('it needs "startpos" or "fen"');
  if (words.some((word) => MOVE.test(word))) throw new NotationError('the word "moves" is missing');
  return START_POSITION;
}

/**
 * A GUI sends the whole game before each move; only the moves that `last` lacks are played, and on `last` itself.
 * @throws NotationError for a bad FEN or an illegal move.
 */
export function readPosition(text: string, last: Scoresheet | null, warn: WarningHandler): Scoresheet {
  const words = wordsOf(text);
  const split = words.includes('moves') ? words.indexOf('moves') : words.length;
  const start = startOf(words.slice(0, split), warn);
  const moves = words.slice(split + 1);
  const game = last && formatFen(last.start) === formatFen(start) ? last : new Scoresheet(start);
  const firstDifference = game.moves.findIndex((move, ply) => move !== moves[ply]);
  if (firstDifference >= 0) game.keep(firstDifference);
  for (const move of moves.slice(game.moves.length)) game.play(game.read(move));
  return game;
}

export interface Go {
  readonly limits: Limits;
  readonly isInfinite: boolean;
}

type Count = (name: string, least: number) => number | undefined;

function clockOf(count: Count, turn: Colour): GameClock | undefined {
  const [own, other] = turn === 'white' ? ['w', 'b'] : ['b', 'w'];
  // With only the other side's time to go by, that is better than thinking for ever.
  const remainingMs = count(`${own}time`, 0) ?? count(`${other}time`, 0);
  if (remainingMs === undefined) return undefined;
  return {
    remainingMs,
    incrementMs: count(`${own}inc`, 0) ?? 0,
    movesToGo: count('movestogo', 0) || undefined,
  };
}

/** Unknown words are ignored. A number below its least, such as an overdrawn clock, counts as that least. */
export function readGo(text: string, turn: Colour, warn: WarningHandler): Go {
  const words = wordsOf(text);
  const count: Count = (name, least) => {
    if (!words.includes(name)) return undefined;
    const word = words.at(words.indexOf(name) + 1);
    const value = numberOf(word);
    if (value !== null) return Math.max(least, Math.floor(value));
    warn(`${name} is ignored: it needs a number, not ${quote(word ?? '')}`);
    return undefined;
  };
  const searchMoves = words.includes('searchmoves')
    ? words.filter((word) => MOVE.test(word)).map((move) => move.toLowerCase())
    : undefined;
  const isInfinite = words.includes('infinite');
  const limits: Limits = {
    depth: count('depth', 1),
    nodes: count('nodes', 1),
    cycles: count('cycles', 1),
    mateIn: count('mate', 1),
    moveTimeMs: isInfinite ? undefined : count('movetime', 1),
    clock: isInfinite ? undefined : clockOf(count, turn),
    searchMoves,
    ponder: words.includes('ponder'),
    analyse: isInfinite,
  };
  return { limits, isInfinite };
}

/** The value keeps its blanks, as it may be a path. */
export function readSetOption(text: string): { name: string; value: string } {
  const match = /(?:^|\s)name\s+(.+?)(?:\s+value(?:\s+(.*))?)?$/is.exec(text);
  if (!match) throw new InputError('Write setoption name NAME value VALUE.');
  const [, name, value = ''] = match;
  return { name: wordsOf(name).join(' '), value: value === EMPTY_STRING ? '' : value };
}
