import type { GameRecord, MatchConditions } from './gameRecord.ts';
import type { Openings } from './openings.ts';
import type { Table } from './table.ts';

export interface MatchSchedule {
  readonly games: number;
  readonly openings: Openings;
  readonly terms: MatchConditions;
  /** Whether this game is still to be played. It is asked just before the game would start. */
  readonly isWanted: (number: number) => boolean;
  readonly onGame: (record: GameRecord) => void;
}

/** Gives the games out in order to whichever table is free. After a failure it reports no further game. */
export async function playMatch(tables: readonly Table[], schedule: MatchSchedule): Promise<void> {
  const { games, openings, terms, isWanted, onGame } = schedule;
  const failure = new AbortController();
  let next = 1;
  const keepBusy = async (table: Table): Promise<void> => {
    while (next <= games) {
      const number = next++;
      if (!isWanted(number)) continue;
      const record = await table.play(number, openings.at((number - 1) >> 1), terms);
      if (failure.signal.aborted) return;
      onGame(record);
    }
  };
  await Promise.all(tables.map(keepBusy)).finally(() => failure.abort());
}
