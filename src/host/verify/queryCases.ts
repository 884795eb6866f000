/** The queries that co-simulation puts to a position. They are drawn by its FEN, so a mismatch comes again. */
import { formatFen } from '../../machine/chess/fen.ts';
import { colourOf, EMPTY } from '../../machine/chess/pieces.ts';
import type { Position } from '../../machine/chess/position.ts';
import { Random } from '../../machine/chess/random.ts';
import { SQUARE_NAMES, type SquareName } from '../../machine/chess/squares.ts';
import { crc32 } from '../../machine/protocol/crc.ts';
import type { QueryJob, QueryResult } from '../../machine/protocol/jobs.ts';
import { MOVE_CLASSES, type MoveClass, type Question } from '../../machine/protocol/queries.ts';
import { answerQuery } from '../../machine/reference/queries.ts';

/** Each question, of the whole board and of one square, with every move and through a filter. */
export function queriesOf(position: Position): QueryJob[] {
  const random = new Random(crc32(new TextEncoder().encode(formatFen(position))));
  const query = (question: Question, square: SquareName | null, filter: readonly MoveClass[]): QueryJob => ({
    kind: 'query',
    position,
    question,
    square,
    filter,
  });
  const { board, turn } = position;
  const men = SQUARE_NAMES.filter((_, square) => board[square] !== EMPTY && colourOf(board[square]) === turn);
  const reached = answerQuery(query('targets', null, MOVE_CLASSES));
  const someClasses = (): MoveClass[] => MOVE_CLASSES.filter(() => random.below(3) > 0);
  return [
    query('targets', null, MOVE_CLASSES),
    query('targets', null, someClasses()),
    query('attackers', null, someClasses()),
    query('targets', random.pick(men), MOVE_CLASSES),
    query('targets', random.pick(men), someClasses()),
    query('attackers', random.pick(reached.length > 0 ? reached : men), MOVE_CLASSES),
    query('attackers', random.pick(SQUARE_NAMES), someClasses()),
  ];
}

export function queryDifferences(job: QueryJob, expected: QueryResult, actual: QueryResult): string[] {
  const [meant, said] = [expected, actual].map(({ squares }) => squares.join(' ') || 'none');
  const asked = `the ${job.question} of ${job.square ?? 'the whole board'} (${job.filter.join(', ')})`;
  return meant === said ? [] : [`${asked} are ${said}, but the model's are ${meant}`];
}
