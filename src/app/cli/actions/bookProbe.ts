import { openBook } from '../../../host/engine/book/book.ts';
import { keyOf } from '../../../host/engine/book/format.ts';
import { formatFen, parseFen, START_FEN } from '../../../machine/chess/fen.ts';
import { NotationError } from '../../../machine/chess/notationError.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { play } from '../../../machine/chess/rules.ts';
import { describeMove, parseSan } from '../../../machine/chess/san.ts';
import { InputError } from '../../../platform/errors.ts';
import { grouped } from '../../../platform/wording/numbers.ts';
import type { GlobalOptions } from '../command.ts';
import { printJson } from '../output/json.ts';
import { formatTable, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';

export interface ProbeOptions extends GlobalOptions {
  readonly fen?: string;
  readonly moves?: string;
}

const BETWEEN_MOVES = /(?:^|[\s,]+)(?:\d+\.+)?/;

function readFlag(flag: string, parse: () => Position): Position {
  try {
    return parse();
  } catch (error) {
    throw error instanceof NotationError ? new InputError(`${flag}: ${error.message}.`) : error;
  }
}

function positionOf({ fen = START_FEN, moves = '' }: ProbeOptions, terminal: Terminal): Position {
  const start = readFlag('--fen', () => parseFen(fen, (message) => terminal.warn(`--fen: ${message}.`)));
  const words = moves.split(BETWEEN_MOVES).filter((word) => word !== '');
  return readFlag('--moves', () =>
    words.reduce((before, word) => play(before, parseSan(before, word)), start),
  );
}

export async function probeBook(path: string, options: ProbeOptions, terminal: Terminal): Promise<void> {
  const position = positionOf(options, terminal);
  const book = await openBook(path);
  const moves = book.movesFor(position);
  await book.close();
  const [fen, key] = [formatFen(position), keyOf(position).toString(16).padStart(16, '0')];
  if (options.json) return printJson(terminal, { fen, key, moves });
  terminal.printHeading(`${fen} (key ${key})`);
  if (moves.length === 0) return terminal.print('The book has no move for this position.');
  const total = moves.reduce((sum, { weight }) => sum + weight, 0);
  const rows = moves.map(({ move, weight }) => [
    describeMove(position, move),
    grouped(weight),
    `${((100 * weight) / total).toFixed(1)}%`,
  ]);
  terminal.printTable(formatTable([left('move'), right('weight'), right('share')], rows));
}
