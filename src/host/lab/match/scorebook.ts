/** A match's files. The state is the record; the PGN follows it, and is mended from it after an interruption. */
import { resolve } from 'node:path';
import { printable } from '../../../machine/chess/notationError.ts';
import { InputError } from '../../../platform/errors.ts';
import { writeWholeFile } from '../../../platform/files.ts';
import { appendTo, Journal, readIfPresent } from '../journal.ts';
import { GameRecord } from './gameRecord.ts';

export interface MatchFiles {
  readonly pgn?: string;
  /** By default beside the PGN. With neither, nothing is kept. */
  readonly state?: string;
}

export class Scorebook {
  readonly pgnPath: string | null;
  readonly statePath: string | null;
  private readonly journal: Journal<GameRecord>;
  private pgnSize = 0;

  /** @throws InputError, with both files as they were, if either holds anything but this match. */
  constructor({ pgn, state }: MatchFiles, settings: Readonly<Record<string, unknown>>) {
    this.pgnPath = pgn ?? null;
    this.statePath = state ?? (pgn === undefined ? null : `${pgn}.state`);
    if (pgn !== undefined && state !== undefined && resolve(pgn) === resolve(state))
      throw new InputError('The PGN and the state must be different files.');
    const found = pgn === undefined ? '' : readIfPresent(pgn);
    this.journal = new Journal({ path: this.statePath, work: 'match', settings, schema: GameRecord });
    const text = this.games()
      .map((game) => game.pgn)
      .join('');
    // A kill may have cut the last character in two.
    if (!text.startsWith(found.replace(/\uFFFD$/, ''))) {
      const name = printable(pgn ?? '');
      throw new InputError(
        `${name} holds something that is not from this match, so it is left alone. Name another file.`,
      );
    }
    if (pgn !== undefined) writeWholeFile(pgn, text);
    this.pgnSize = Buffer.byteLength(text);
    this.journal.begin();
  }

  games(): GameRecord[] {
    return this.journal.values();
  }

  has(number: number): boolean {
    return this.journal.get(String(number)) !== undefined;
  }

  add(game: GameRecord): void {
    this.journal.add(String(game.number), game);
    if (this.pgnPath !== null) this.pgnSize = appendTo(this.pgnPath, this.pgnSize, game.pgn);
  }
}
