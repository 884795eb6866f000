/** Games in the export format of Portable Game Notation. */
import { formatFen, START_FEN } from './fen.ts';
import type { GameLine } from './game.ts';
import type { GameResult } from './pgnGame.ts';
import { play } from './rules.ts';
import { formatSan, parseSan } from './san.ts';

export interface AnnotatedGame extends GameLine {
  /** Any but `Result`, `SetUp` and `FEN`, which follow from the game. */
  readonly tags: Readonly<Record<string, string>>;
  /** By ply; a move with none has an empty string, or lies past the end. */
  readonly comments?: readonly string[];
  /** Stands between the moves and the result. */
  readonly lastComment?: string;
  readonly result: GameResult;
}

/** The standard wants these first, in this order, then `Result`, and then any others in ASCII order. */
const ROSTER = { Event: '?', Site: '?', Date: '????.??.??', Round: '?', White: '?', Black: '?' };
const MAX_LINE_LENGTH = 79;

function tagLines({ start, tags, result }: AnnotatedGame): string[] {
  const fen = formatFen(start);
  const setUp: Record<string, string> = fen === START_FEN ? {} : { SetUp: '1', FEN: fen };
  const all = Object.entries({ ...ROSTER, Result: result, ...setUp, ...tags });
  const extra = all.splice(Object.keys(ROSTER).length + 1).sort(([a], [b]) => (a < b ? -1 : 1));
  return [...all, ...extra].map(
    ([name, value]) => `[${name} "${value.replace(/\p{Cc}/gu, ' ').replace(/["\\]/g, '\\$&')}"]`,
  );
}

/** No brace can be escaped, and a line that began with `[` or `%` would mislead some readers. */
function commentWords(comment: string = ''): string[] {
  const text = comment
    .replace(/[{[]/g, '(')
    .replace(/[}\]]/g, ')')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  return text === '' ? [] : `{${text}}`.split(/ (?!%)/);
}

function moveWords({ start, moves, comments = [] }: AnnotatedGame): string[] {
  let position = start;
  let needsNumber = true;
  return moves.flatMap((text, ply) => {
    const move = parseSan(position, text);
    const dots = position.turn === 'white' ? '.' : needsNumber ? '...' : null;
    const word = (dots === null ? '' : `${position.fullmoveNumber}${dots} `) + formatSan(position, move);
    const comment = commentWords(comments.at(ply));
    needsNumber = comment.length > 0;
    position = play(position, move);
    return [word, ...comment];
  });
}

function wrapped(words: readonly string[]): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last === undefined || last.length + 1 + word.length > MAX_LINE_LENGTH) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines;
}

/** One game and the blank line after it, so that games join into a file. */
export function formatPgn(game: AnnotatedGame): string {
  const words = [...moveWords(game), ...commentWords(game.lastComment), game.result];
  return `${tagLines(game).join('\n')}\n\n${wrapped(words).join('\n')}\n\n`;
}
