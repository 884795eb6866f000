/** The engine's side of an XBoard game: when it thinks, ponders or analyses, and what it then says. */
import type { Ending } from '../../../../machine/chess/game.ts';
import type { UciMove } from '../../../../machine/chess/position.ts';
import { formatUci, legalMoves } from '../../../../machine/chess/rules.ts';
import type { Decision, Engine, Limits } from '../../engine.ts';
import type { Channel } from '../dialogue.ts';
import { Scoresheet } from '../scoresheet.ts';
import { acceptsDraw, HINT_LIMITS, Search } from '../search.ts';
import { statusLine, thinkingLine } from './replies.ts';
import { stillHolds, TimeControl } from './timeControl.ts';

function isClaimable(ending: Ending | null): boolean {
  return ending === 'repetition' || ending === 'fifty moves';
}

export class Player {
  game = new Scoresheet();
  /** False from an illegal position to the next good one: `game` is then not what the GUI shows. */
  isLegal = true;
  readonly time = new TimeControl();
  /** Root moves left out of the analysis. */
  readonly excluded = new Set<UciMove>();
  mode: 'force' | 'play' | 'analyse' = 'play';
  posts = false;
  ponders = false;
  /** Every search is to end as soon as it can. */
  isHurried = false;
  /** While the engine is on move: resolves when it has moved, or been called off. */
  turn: Promise<void> | undefined;
  private search: Search | undefined;
  /** For our last move in this game. */
  private last: Decision | undefined;
  /** The move that we expect in the present position. */
  private expected: UciMove | null = null;
  private isOnPonder = false;

  constructor(
    private readonly engine: Engine,
    private readonly channel: Channel,
  ) {}

  /** Calls off any search, and makes no move. */
  async rest(): Promise<void> {
    const { search, turn } = this;
    this.search = undefined;
    this.isOnPonder = false;
    await search?.cancel();
    await turn;
  }

  /** The board changes only while no search is under way, except by the move that was pondered. */
  async change(edit: () => void): Promise<void> {
    await this.rest();
    const [game, plies] = [this.game, this.game.moves.length];
    edit();
    if (this.game !== game || game.moves.length < plies) this.last = undefined;
    this.expected = null;
    this.excluded.clear();
    await this.analyse();
  }

  moveNow(): void {
    if (this.turn) this.search?.stop();
  }

  async receiveMove(move: UciMove): Promise<void> {
    const pondered = this.isOnPonder && move === this.expected ? this.search : undefined;
    if (pondered && stillHolds(pondered.limits, this.time.limitsAt(this.game.moves.length + 1))) {
      this.game.play(move);
      this.isOnPonder = false;
      this.expected = null;
      if (this.endsGame()) return this.rest();
      pondered.ponderHit();
      return this.moveAfter(pondered);
    }
    await this.change(() => this.game.play(move));
    if (this.mode === 'play') this.think();
  }

  think(): void {
    this.expected = null;
    if (!this.endsGame()) this.moveAfter(this.start(this.time.limitsAt(this.game.moves.length)));
  }

  /** Thinks on the move that it expects, if it may and is not busy. */
  ponder(): void {
    const { expected } = this;
    if (!this.ponders || this.mode !== 'play' || this.search || !expected) return;
    this.start({ ...this.time.limitsAt(this.game.moves.length + 1), ponder: true }, [expected]);
    this.isOnPonder = true;
  }

  async stopPondering(): Promise<void> {
    if (this.isOnPonder) await this.rest();
  }

  /** After `playother` it has made no move, so it finds one to expect. */
  async ponderAfresh(): Promise<void> {
    if (this.ponders) this.expected = await this.suggest();
    this.ponder();
  }

  /** Starts again with the present options and root moves, if it is analysing. */
  async analyse(): Promise<void> {
    if (this.mode !== 'analyse') return;
    await this.rest();
    const searchMoves = this.rootMoves();
    if (this.isLegal && searchMoves.length > 0)
      this.start({ analyse: true, ...(this.excluded.size > 0 && { searchMoves }) });
  }

  status(): string {
    return statusLine(this.search?.best, this.rootMoves().length);
  }

  /** A move for the side to move, unless that is the engine's own business. */
  async suggest(): Promise<UciMove | null> {
    if (this.turn || !this.isLegal) return null;
    if (this.mode === 'analyse') return this.search?.best?.moves[0] ?? null;
    if (this.expected !== null) return this.expected;
    return (
      (await new Search(this.engine, this.channel, this.game.line(), HINT_LIMITS).decision)?.bestMove ?? null
    );
  }

  acceptsDraw(): boolean {
    return this.mode === 'play' && acceptsDraw(this.last, this.game.position);
  }

  private rootMoves(): UciMove[] {
    return legalMoves(this.game.position)
      .map(formatUci)
      .filter((move) => !this.excluded.has(move));
  }

  private start(limits: Limits, expected: readonly UciMove[] = []): Search {
    const { game, channel } = this;
    const ply = game.moves.length;
    this.search = new Search(this.engine, channel, game.line(...expected), limits, (variation) => {
      if (!this.posts && this.mode !== 'analyse') return;
      channel.send(thinkingLine(game.position, game.moves.length === ply ? expected : [], variation));
    });
    if (this.isHurried) this.search.stop();
    return this.search;
  }

  private moveAfter(search: Search): void {
    const startedAt = performance.now();
    this.turn = search.decision
      .then((decision) => {
        this.turn = undefined;
        if (this.search !== search) return;
        this.search = undefined;
        if (!decision?.bestMove) return;
        this.time.charge(performance.now() - startedAt, this.game.moves.length);
        this.last = decision;
        this.move(decision.bestMove, decision.ponderMove);
      })
      .catch((error) => this.channel.fail(error));
  }

  private move(move: UciMove, expected: UciMove | null): void {
    const before = this.game.ending();
    this.game.play(move);
    // An offer before the move claims a draw on either side of it, which the opponent's reply could otherwise undo.
    if (isClaimable(this.game.ending() ?? before)) this.channel.send('offer draw');
    this.channel.send(`move ${move}`);
    this.expected = this.claim() ? null : expected;
    this.ponder();
  }

  /** A draw that has to be claimed goes with a move, since a GUI may play on, and python-chess expects one. */
  private endsGame(): boolean {
    return !isClaimable(this.game.ending()) && this.claim();
  }

  /** Only the real board counts: never a score, and never a position that is being pondered. */
  private claim(): boolean {
    const verdict = this.game.verdict();
    if (verdict) this.channel.send(`${verdict.result} {${verdict.reason}}`);
    return verdict !== null;
  }
}
