/** A match's files. The state is the record; the PGN follows it, and is mended from it after an interruption. */
import { InputError } from '../../../platform/errors.ts';
import { type OutputFile, type Outputs, textKind } from '../../../platform/outputs.ts';
import { printable } from '../../../platform/wording/printable.ts';
import { Journal, stateKind } from '../journal.ts';
import { appendTo, earlierText } from '../resultLog.ts';
import { GameRecord } from './gameRecord.ts';

export interface MatchFiles {
  readonly pgn?: string;
  /** By default beside the PGN. With neither, nothing is kept. */
  readonly state?: string;
}

export const MATCH_EVENT = 'Cassius match';
const FIRST_TAG = `[Event "${MATCH_EVENT}"]`;
/** A kill may have cut even the first line short. */
const MATCH_GAMES = textKind('the PGN of a Cassius match', {
  test: (text) => FIRST_TAG.startsWith(text.slice(0, FIRST_TAG.length)),
});

export interface ClaimedFiles {
  readonly pgn: OutputFile | null;
  readonly state: OutputFile | null;
  readonly force: boolean;
}

export function claimFiles(
  { pgn, state = pgn && `${pgn}.state` }: MatchFiles,
  outputs: Outputs,
): ClaimedFiles {
  return {
    pgn: pgn === undefined ? null : outputs.claim(pgn, MATCH_GAMES),
    state: state === undefined ? null : outputs.claim(state, stateKind('match')),
    force: outputs.force === true,
  };
}

export class MatchRecord {
  readonly pgnPath: string | null;
  readonly statePath: string | null;
  private readonly journal: Journal<GameRecord>;
  private pgnSize = 0;

  /** @throws InputError, with both files as they were, if either holds another match. */
  constructor(
    { pgn, state, force }: ClaimedFiles,
    settings: Readonly<Record<string, unknown>>,
    warn: (message: string) => void,
  ) {
    this.pgnPath = pgn?.path ?? null;
    this.statePath = state?.path ?? null;
    this.journal = new Journal({ file: state, work: 'match', settings, schema: GameRecord, warn });
    const text = this.games()
      .map((game) => game.pgn)
      .join('');
    // A kill may have cut the last character in two.
    if (pgn && !force && !text.startsWith(earlierText(pgn).replace(/\uFFFD$/, ''))) {
      throw new InputError(
        `Will not replace ${printable(pgn.path)}: it holds something that is not from this match. ` +
          'Move it, write somewhere else, or add --force.',
      );
    }
    pgn?.write(text);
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
