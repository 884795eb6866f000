/** A table is a pair of players that plays one game at a time. */
import type { GameLine } from '../../../machine/chess/game.ts';
import type { Position } from '../../../machine/chess/position.ts';
import type { Player } from '../players/player.ts';
import {
  type BySide,
  type GameRecord,
  recordOf,
  type Side,
  SIDES,
  sidesOf,
  type MatchConditions,
} from './gameRecord.ts';
import { firstLimits, type SideLimits, playGame, type Seat } from './referee.ts';

export interface Table {
  /** Starts both players, makes sure that they can play so from these positions, and gives their names. */
  prepare(starts: readonly Position[], paces: BySide<SideLimits>): Promise<BySide<string>>;
  play(number: number, opening: GameLine, terms: MatchConditions): Promise<GameRecord>;
  close(): Promise<void>;
}

/** A table on this thread. */
export class LocalTable implements Table {
  private readonly players = new Map<Side, Player>();

  constructor(private readonly open: (side: Side) => Promise<Player>) {}

  async prepare(starts: readonly Position[], paces: BySide<SideLimits>): Promise<BySide<string>> {
    const nameOf = async (side: Side): Promise<string> => {
      const player = await this.playerFor(side);
      for (const start of starts) player.check({ start, moves: [] }, firstLimits(paces[side]));
      return player.name;
    };
    // The opponent comes first: a mistake there should not wait for a build of ours.
    const opponent = await nameOf('opponent');
    const ours = await nameOf('ours');
    return { ours, opponent: opponent === ours ? `${opponent}, opponent` : opponent };
  }

  async play(number: number, opening: GameLine, terms: MatchConditions): Promise<GameRecord> {
    const seatOf = async (side: Side): Promise<Seat> => ({
      player: await this.playerFor(side),
      pace: terms.paces[side],
    });
    const { white, black } = sidesOf(number);
    const seats = { white: await seatOf(white), black: await seatOf(black) };
    const record = recordOf(await playGame(seats, opening, terms), number, terms);
    if (record.forfeit) await this.dismiss(record.forfeit.by);
    return record;
  }

  async close(): Promise<void> {
    await Promise.all(SIDES.map((side) => this.dismiss(side)));
  }

  private async playerFor(side: Side): Promise<Player> {
    const player = this.players.get(side) ?? (await this.open(side));
    this.players.set(side, player);
    return player;
  }

  /** The side's next game starts a fresh engine. */
  private async dismiss(side: Side): Promise<void> {
    const player = this.players.get(side);
    this.players.delete(side);
    await player?.close();
  }
}
