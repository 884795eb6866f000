/** From the words and flags of `cassius query` to what the array is asked. */
import { SQUARE_NAMES, type SquareName } from '../../../machine/chess/squares.ts';
import type { QueryJob } from '../../../machine/protocol/jobs.ts';
import { QUESTIONS, type MoveClass } from '../../../machine/protocol/queries.ts';
import { InputError } from '../../../platform/errors.ts';
import { quote } from '../../../platform/wording/printable.ts';

export type FilterFlags = Readonly<Partial<Record<'captures' | 'quiet' | 'pawns' | 'nobles', boolean>>>;

export interface ParsedQuery extends Omit<QueryJob, 'kind' | 'position'> {
  /** `any-capture`: only whether the set has a member. */
  readonly isYesOrNo: boolean;
  /** The words after the question. */
  readonly files: readonly string[];
}

const FORMS = 'Ask "attackers SQUARE", "targets SQUARE" or "any-capture".';
const WHOLE_BOARD = 'all';

/** As on CHARM, the pawn and noble filters mean captures, unless quiet moves are asked for. */
function classesOf({ captures, quiet, pawns, nobles }: FilterFlags): MoveClass[] {
  const chosen: Record<MoveClass, boolean | undefined> = {
    captures: captures || !quiet,
    quiet: quiet || !(captures || pawns || nobles),
    promotions: quiet || !(captures || pawns || nobles),
    pawns: pawns || !nobles,
    nobles: nobles || !pawns,
  };
  return (Object.keys(chosen) as MoveClass[]).filter((name) => chosen[name]);
}

function squareOf(question: string, word: string | undefined): SquareName | null {
  const square = SQUARE_NAMES.find((name) => name === word?.toLowerCase());
  if (square !== undefined || word?.toLowerCase() === WHOLE_BOARD) return square ?? null;
  const given = word === undefined ? '' : `, not ${quote(word)}`;
  throw new InputError(
    `${question} needs a square from a1 to h8, or "${WHOLE_BOARD}" for the whole board${given}.`,
  );
}

export function parseQuery(
  [word, ...rest]: readonly (string | undefined)[],
  flags: FilterFlags,
): ParsedQuery {
  const files = rest.filter((file) => file !== undefined);
  if (word === 'any-capture') {
    if (flags.quiet)
      throw new InputError('any-capture cannot go with --quiet, since a quiet move captures nothing.');
    return {
      question: 'targets',
      square: null,
      filter: classesOf({ ...flags, captures: true }),
      isYesOrNo: true,
      files,
    };
  }
  const question = QUESTIONS.find((name) => name === word);
  if (!question)
    throw new InputError(`There is no question${word === undefined ? '' : ` ${quote(word)}`}. ${FORMS}`);
  const square = squareOf(question, rest[0]);
  return { question, square, filter: classesOf(flags), isYesOrNo: false, files: files.slice(1) };
}

/** `pseudo-legal captures by pawns` */
export function describeFilter(filter: readonly MoveClass[]): string {
  const [captures, quiet, pawns, nobles] = (['captures', 'quiet', 'pawns', 'nobles'] as const).map((name) =>
    filter.includes(name),
  );
  const moves = captures && quiet ? 'moves' : captures ? 'captures' : 'quiet moves';
  return `pseudo-legal ${moves}${pawns && nobles ? '' : pawns ? ' by pawns' : ' by nobles'}`;
}
