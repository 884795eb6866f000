/** A client for another's XBoard engine, of either version. The engine is in force mode but for its own moves. */
import { formatFen } from '../../../machine/chess/fen.ts';
import type { GameLine } from '../../../machine/chess/game.ts';
import { parseSan } from '../../../machine/chess/san.ts';
import { InputError } from '../../../platform/errors.ts';
import { quote } from '../../../platform/wording/printable.ts';
import { EngineProcess, type ProgramSetup } from './engineProcess.ts';
import { FollowedGame } from './followedGame.ts';
import {
  type SearchInfo,
  Forfeit,
  type MoveLimits,
  NO_ASSESSMENT,
  type Player,
  type Reply,
} from './player.ts';
import {
  canBeEdited,
  clockCommands,
  moveCommand,
  positionCommands,
  timeControlCommands,
} from './xboardCommands.ts';
import { type Features, negotiate } from './xboardFeatures.ts';

const MOVE = /^(?:move|my move is ?:|\d+\.? \.\.\.)\s+(\S+)/i;
const THINKING = /^(\d+)\D?\s+([-+]?\d+)\s+\d+\s+(\d+)(?:\s|$)/;
const RESULT = /^(1-0|0-1|1\/2-1\/2)/;
const REFUSAL = /^(illegal move|error)\b.*?:\s*(?:usermove )?(.*)$/i;
const MATE_BASE = 100_000;
/** An engine may claim a result just before its move. */
const CLAIM_GRACE_MS = 1_000;
/** An engine without `ping` cannot say when it is ready, so it is given this long. */
const SETTLING_MS = 100;

function assessmentOf(line: string): SearchInfo | null {
  const match = THINKING.exec(line);
  if (!match) return null;
  const [depth, score, nodes] = match.slice(1).map(Number);
  // By custom, depth 0 is a move from the book.
  if (depth === 0) return NO_ASSESSMENT;
  const isMate = Math.abs(score) > MATE_BASE;
  return { depth, nodes, score: isMate ? null : score, mate: isMate ? score % MATE_BASE : null };
}

export class XboardPlayer implements Player {
  private readonly followed = new FollowedGame();
  /** Of this game, how many the engine knows. */
  private plies = 0;
  private pings = 0;

  private constructor(
    private readonly engine: EngineProcess,
    private readonly features: Features,
  ) {}

  /** @throws InputError for an option that the engine does not take, ToolError if it does not start. */
  static open(setup: ProgramSetup): Promise<XboardPlayer> {
    return EngineProcess.start(
      setup,
      async (engine) => new XboardPlayer(engine, await negotiate(engine, setup.options ?? [])),
    );
  }

  get name(): string {
    return this.engine.name;
  }

  check({ start }: GameLine, { cycles, nodes, clock, moveTimeMs }: MoveLimits): void {
    const refuse = (cause: string): never => {
      throw new InputError(`${this.name} ${cause}.`);
    };
    if (cycles !== undefined) refuse('cannot be limited by cycles');
    if (nodes !== undefined && !this.features.nps)
      refuse('cannot be limited by nodes: it lacks the feature "nps"');
    if ([nodes, clock, moveTimeMs].filter((limit) => limit !== undefined).length > 1)
      refuse('takes only one of a clock, a time for each move and a node count, as any XBoard engine');
    if (!this.features.setboard && !canBeEdited(start))
      refuse(`lacks "setboard", so it cannot be told of the castling right lost in ${formatFen(start)}`);
  }

  async newGame(game: GameLine, limits: MoveLimits): Promise<void> {
    this.engine.discardUnread();
    this.engine.send('new', 'force', 'easy', 'post', ...positionCommands(game.start, this.features));
    this.plies = 0;
    this.tellMoves(game);
    this.engine.send(...timeControlCommands(limits));
    // Older engines know the limit as "depth".
    const isSet =
      limits.depth === undefined ||
      (await this.obeys(`sd ${limits.depth}`)) ||
      (await this.obeys(`depth ${limits.depth}`));
    if (!isSet) throw new InputError(`${this.name} cannot be limited by depth.`);
    await this.settle(() => undefined);
  }

  async think(game: GameLine, limits: MoveLimits): Promise<Reply> {
    this.engine.discardUnread();
    const told = this.tellMoves(game);
    const checkRefusal = (line: string): void => {
      if (told.includes(REFUSAL.exec(line)?.[2] ?? ''))
        throw new Forfeit('illegalMove', `${this.name} refused a legal move: ${quote(line)}.`);
    };
    if (this.features.ping) await this.settle(checkRefusal);
    const loss = this.followed.advanceTo(game).turn === 'white' ? '0-1' : '1-0';
    let assessment = NO_ASSESSMENT;
    const readMove = (line: string): string | undefined => {
      checkRefusal(line);
      assessment = assessmentOf(line) ?? assessment;
      return MOVE.exec(line)?.[1];
    };
    this.engine.send(...(this.features.time ? clockCommands(limits) : []), 'go');
    const startedAt = performance.now();
    const isLastWord = (line: string): boolean => line.startsWith('resign') || RESULT.test(line);
    let text = await this.engine.awaitMove(
      (line) => readMove(line) ?? (isLastWord(line) ? line : undefined),
      limits,
    );
    const resigns = text.startsWith('resign') || text.startsWith(loss);
    if (!resigns && RESULT.test(text)) text = await this.moveAfterClaim(text, readMove);
    const elapsedMs = performance.now() - startedAt;
    this.engine.send('force');
    this.plies++;
    return { ...assessment, elapsedMs, move: resigns ? null : this.followed.judge(text, this.name) };
  }

  close(): Promise<void> {
    return this.engine.close();
  }

  /** Sends the moves that the engine has not seen, and returns them as it would quote them. */
  private tellMoves({ start, moves }: GameLine): string[] {
    const commands = moves.slice(this.plies).map((move, index) => {
      const position = this.followed.advanceTo({ start, moves: moves.slice(0, this.plies + index) });
      return moveCommand(position, parseSan(position, move), this.features);
    });
    this.plies = moves.length;
    this.engine.send(...commands);
    return commands.map((command) => command.replace('usermove ', ''));
  }

  private async moveAfterClaim(
    claim: string,
    readMove: (line: string) => string | undefined,
  ): Promise<string> {
    const move = await this.engine.listen(readMove, { totalMs: CLAIM_GRACE_MS });
    if (move !== undefined) return move;
    throw new Forfeit('illegalMove', `${this.name} made a false claim in place of a move: ${quote(claim)}.`);
  }

  private async obeys(command: string): Promise<boolean> {
    const refused: string[] = [];
    this.engine.send(command);
    await this.settle((line) => void refused.push(REFUSAL.exec(line)?.[2] ?? ''));
    return !refused.includes(command) && !refused.includes(command.split(' ')[0]);
  }

  /** Waits until the engine has dealt with all that was sent. */
  private async settle(read: (line: string) => void): Promise<void> {
    if (!this.features.ping) return void (await this.engine.listen(read, { totalMs: SETTLING_MS }));
    const number = ++this.pings;
    await this.engine.ask(`ping ${number}`, (line) => {
      read(line);
      return line.endsWith(`pong ${number}`);
    });
  }
}
