/** What outlives a reload: the student's work, and the game. Another tab may change either at any time. */
import { z } from 'zod';
import { COLOURS } from '../../../machine/chess/pieces.ts';
import { joinedWork, NO_WORK, readWork, type SavedWork } from '../workshop/savedWork.ts';
import { notify } from './dom.ts';

/** Each format has a key of its own, so that no release writes over another's. */
const KEYS = { work: 'cassius-work-1', game: 'cassius-game-1' } as const;
/** More than the circuit makes in any game that a person sits through. */
const SEARCHES_KEPT = 300;

/** `after` is the game up to and with the move that the search gave. */
const Search = z.object({
  after: z.string(),
  design: z.string(),
  depth: z.number(),
  killers: z.boolean(),
  effort: z.string(),
});
const KeptGame = z.object({
  fen: z.string(),
  moves: z.string(),
  side: z.enum(COLOURS),
  searches: z.array(Search),
});
export type Search = z.infer<typeof Search>;
export type KeptGame = z.infer<typeof KeptGame>;

function stored(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

export class Memory {
  private unsaved: SavedWork | null = null;
  private hasWarned = false;
  /** This tab's own, once it has one. */
  game: KeptGame | null = KeptGame.safeParse(stored(KEYS.game)).data ?? null;

  get work(): SavedWork {
    const work = this.unsaved ?? readWork(stored(KEYS.work));
    return typeof work === 'string' ? NO_WORK : work;
  }

  addWork(added: Partial<Pick<SavedWork, 'lessons' | 'answers'>>): void {
    const work = joinedWork(this.work, { ...NO_WORK, ...added });
    this.unsaved = this.store(KEYS.work, work) ? null : work;
  }

  keepGame({ fen, moves, side }: Omit<KeptGame, 'searches'>, search?: Search): void {
    const { game } = this;
    if (!search && game?.fen === fen && game.moves === moves && game.side === side) return;
    const searches = [...(game?.searches ?? []), ...(search ? [search] : [])].slice(-SEARCHES_KEPT);
    this.game = { fen, moves, side, searches };
    this.store(KEYS.game, this.game);
  }

  private store(key: string, data: unknown): boolean {
    try {
      localStorage.setItem(key, JSON.stringify(data));
      return true;
    } catch {
      if (!this.hasWarned)
        notify('This browser will not keep your work. Use Save in the Workshop before you leave.');
      this.hasWarned = true;
      return false;
    }
  }
}
