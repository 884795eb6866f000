/** One game between two players. */
import { endingOf, type GameLine, positionsOf } from '../../../machine/chess/game.ts';
import type { GameResult } from '../../../machine/chess/pgnGame.ts';
import { type Colour, colourOf, COLOURS, EMPTY, opponentOf } from '../../../machine/chess/pieces.ts';
import type { Position, UciMove } from '../../../machine/chess/position.ts';
import { play } from '../../../machine/chess/rules.ts';
import { parseSan } from '../../../machine/chess/san.ts';
import { Forfeit, type ForfeitCause, type MoveLimits, type Player, type Reply } from '../players/player.ts';
import { type Adjudication, Adjudicator } from './adjudication.ts';
import { Clock, type TimeControl } from './timeControl.ts';

/** What limits one side's moves. */
export interface SideLimits extends Pick<MoveLimits, 'depth' | 'nodes' | 'cycles' | 'moveTimeMs'> {
  readonly timeControl?: TimeControl;
}

export interface Seat {
  readonly player: Player;
  readonly pace: SideLimits;
}

export interface Rules {
  readonly adjudication: Adjudication;
  /** By how much a move may be late. */
  readonly timeMarginMs: number;
}

export interface Verdict {
  readonly result: GameResult;
  /** Such as `checkmate` or `adjudication`. */
  readonly ending: string;
  readonly forfeit?: { readonly by: Colour; readonly cause: ForfeitCause; readonly message: string };
}

export interface PlayedGame extends GameLine, Verdict {
  /** One for each move after the opening. */
  readonly replies: readonly Reply[];
}

function lossFor(colour: Colour): GameResult {
  return colour === 'white' ? '0-1' : '1-0';
}

/** As at the first move of a game, when the clocks are full. */
export function firstLimits({ timeControl, ...limits }: SideLimits): MoveLimits {
  return { ...limits, clock: timeControl && new Clock(timeControl, 0).read() };
}

class Referee {
  readonly moves: UciMove[];
  readonly replies: Reply[] = [];
  private readonly positions: Position[];
  private readonly clocks: Record<Colour, Clock | undefined>;
  private readonly adjudicator: Adjudicator;

  constructor(
    private readonly seats: Readonly<Record<Colour, Seat>>,
    private readonly opening: GameLine,
    private readonly rules: Rules,
  ) {
    this.moves = [...opening.moves];
    this.positions = positionsOf(opening);
    this.adjudicator = new Adjudicator(rules.adjudication);
    const clockOf = (colour: Colour): Clock | undefined => {
      const { timeControl } = seats[colour].pace;
      const made = this.positions.slice(0, -1).filter(({ turn }) => turn === colour).length;
      return timeControl && new Clock(timeControl, made);
    };
    this.clocks = { white: clockOf('white'), black: clockOf('black') };
  }

  private get position(): Position {
    return this.positions[this.positions.length - 1];
  }

  async run(): Promise<Verdict> {
    let active: Colour = 'white';
    try {
      for (active of COLOURS)
        await this.seats[active].player.newGame(this.opening, firstLimits(this.seats[active].pace));
      let verdict = this.verdictOfRules();
      while (verdict === null) verdict = await this.takeTurn((active = this.position.turn));
      return verdict;
    } catch (error) {
      if (error instanceof Forfeit) return this.forfeit(active, error);
      throw error;
    }
  }

  private async takeTurn(turn: Colour): Promise<Verdict | null> {
    const { player, pace } = this.seats[turn];
    const { depth, nodes, cycles, moveTimeMs } = pace;
    const [clock, otherClock] = [this.clocks[turn]?.read(), this.clocks[opponentOf(turn)]?.read()];
    const game = { start: this.opening.start, moves: [...this.moves] };
    const reply = await player.think(game, { depth, nodes, cycles, moveTimeMs, clock, otherClock });
    const lateMs = this.clocks[turn]?.charge(reply.elapsedMs) ?? 0;
    if (lateMs > this.rules.timeMarginMs)
      throw new Forfeit('time', `${player.name} overstepped its time by ${Math.ceil(lateMs)} ms.`);
    if (reply.move === null) return { result: lossFor(turn), ending: 'resignation' };
    const agreed = this.adjudicator.hear(this.position, reply);
    this.positions.push(play(this.position, parseSan(this.position, reply.move)));
    this.moves.push(reply.move);
    this.replies.push(reply);
    return this.verdictOfRules() ?? (agreed && { result: agreed, ending: 'adjudication' });
  }

  private verdictOfRules(): Verdict | null {
    const ending = endingOf(this.positions);
    return ending && { ending, result: ending === 'checkmate' ? lossFor(this.position.turn) : '1/2-1/2' };
  }

  /** A fallen flag only draws against a bare king. */
  private forfeit(by: Colour, { kind, message }: Forfeit): Verdict {
    const otherMen = this.position.board.filter((piece) => piece !== EMPTY && colourOf(piece) !== by);
    const result = kind === 'time' && otherMen.length === 1 ? '1/2-1/2' : lossFor(by);
    return { result, ending: 'forfeit', forfeit: { by, cause: kind, message } };
  }
}

export async function playGame(
  seats: Readonly<Record<Colour, Seat>>,
  opening: GameLine,
  rules: Rules,
): Promise<PlayedGame> {
  const referee = new Referee(seats, opening, rules);
  const verdict = await referee.run();
  return { start: opening.start, moves: referee.moves, replies: referee.replies, ...verdict };
}
