/** A game against the circuit. Its reply is the best move of its own search. */
import { formatFen, START_FEN } from '../../../../machine/chess/fen.ts';
import type { UciMove } from '../../../../machine/chess/position.ts';
import { isInCheck } from '../../../../machine/chess/rules.ts';
import { el } from '../../../../platform/wording/markup.ts';
import { counted } from '../../../../platform/wording/numbers.ts';
import type { Run } from '../../run/run.ts';
import { scoreText } from '../../words.ts';
import { byId, onChoice, onClick, show } from '../dom.ts';
import { isCircuitsTurn, type Explorer, type PageState } from '../explorer.ts';
import type { Game } from '../game.ts';
import type { Memory, Search } from '../memory.ts';
import { END, type Place } from '../place.ts';

/** A search that met its node limit inside its first move has no best one, so it plays that. */
function replyOf({ outcome, record }: Run): UciMove | null {
  return (
    outcome && (outcome.bestMove ?? record.root.children.find(({ isIllegal }) => !isIllegal)?.move ?? null)
  );
}

/** The number of moves before the last one by the circuit, or by the person; -1 if there is none. */
function lastTurn({ positions }: Game, { side }: Place, who: 'circuit' | 'person'): number {
  return positions.slice(0, -1).findLastIndex(({ turn }) => (turn === side) === (who === 'person'));
}

const lineOf = (fen: string, moves: readonly UciMove[]): string => [fen, ...moves].join(' ');

function statusOf({ place, circuit, run }: PageState, game: Game): string {
  if (game.result !== null) return game.result;
  if (circuit.nodeLimit === 0) return `${circuit.name} only lists moves. Choose another design to play on.`;
  if (isCircuitsTurn(place, game)) return `Searching: ${counted(run.record.entered.length, 'node')}`;
  return isInCheck(game.position) ? 'Check! Your move.' : 'Your move.';
}

export class PlayStrip {
  constructor(
    private readonly explorer: Explorer,
    private readonly memory: Memory,
  ) {
    onClick('new-game', () => this.begin(START_FEN));
    onChoice('side', (side) => explorer.go({ side: side === 'black' ? 'black' : 'white', cycle: 0 }, true));
    onClick('take-back', () => this.takeBack());
    onClick('why', () => this.explain());
    explorer.onGo((place) => {
      if (place.mode === 'play') memory.keepGame(place);
      byId('back-to-game').hidden = !memory.game?.moves;
    });
    explorer.onDraw((page) => page.game && this.draw(page, page.game));
  }

  begin(fen: string, side: Place['side'] = this.explorer.place.side, moves: string = ''): void {
    this.explorer.go({ mode: 'play', fen, side, moves, cycle: 0, array: null, square: null }, true);
  }

  resume(): void {
    const { game } = this.memory;
    if (game) this.begin(game.fen, game.side, game.moves);
    else this.begin(START_FEN);
  }

  play({ moves }: Game, move: UciMove, isMilestone: boolean = true): void {
    this.explorer.go({ moves: [...moves, move].join(' '), cycle: 0 }, isMilestone);
  }

  refuse(cause: string): void {
    show('game-status', el('strong', { class: 'wrong' }, `✗ ${cause}`));
  }

  private takeBack(): void {
    const { game, place } = this.explorer;
    if (game)
      this.explorer.go(
        { moves: game.moves.slice(0, Math.max(0, lastTurn(game, place, 'person'))).join(' '), cycle: 0 },
        true,
      );
  }

  /** The search that gave the circuit's last move, if this browser made it and still has its design. */
  private lastSearch(game: Game): Search | undefined {
    const { place, library } = this.explorer;
    const line = lineOf(place.fen, game.moves.slice(0, lastTurn(game, place, 'circuit') + 1));
    const search = this.memory.game?.searches.findLast(({ after }) => after === line);
    return search && library.designs.includes(search.design) ? search : undefined;
  }

  private explain(): void {
    const { game, place } = this.explorer;
    const search = game && this.lastSearch(game);
    if (!search) return;
    const { design, depth, killers } = search;
    const fen = formatFen(game.positions[lastTurn(game, place, 'circuit')]);
    this.explorer.go(
      { mode: 'explore', design, fen, depth, killers, moves: '', cycle: END, view: 'tree' },
      true,
    );
  }

  private draw(page: PageState, game: Game): void {
    const { place, run } = page;
    const [isThinking, search] = [isCircuitsTurn(place, game), this.lastSearch(game)];
    show('game-status', [el('strong', {}, statusOf(page, game)), ' ', !isThinking && (search?.effort ?? '')]);
    const [sheet, why] = [byId('sheet'), byId<HTMLButtonElement>('why')];
    if (sheet.textContent !== game.sheet.join(' ')) {
      show('sheet', game.sheet.join(' '));
      sheet.scrollTop = sheet.scrollHeight;
    }
    byId<HTMLSelectElement>('side').value = place.side;
    byId<HTMLButtonElement>('take-back').disabled = lastTurn(game, place, 'person') < 0;
    why.disabled = search === undefined;
    why.title = search ? '' : 'The circuit has not searched the last move in this browser.';

    const [reply, { depth, killers }] = [isThinking ? replyOf(run) : null, run.request];
    if (reply === null || run.outcome === null || depth === null) return;
    const { score, nodes, cycles } = run.outcome;
    const effort = `It scored ${scoreText(score)} in ${counted(nodes, 'node')} and ${counted(cycles, 'cycle')}.`;
    // The other panels have yet to draw this state.
    queueMicrotask(() => {
      if (this.explorer.page !== page) return;
      this.memory.keepGame(place, {
        after: lineOf(place.fen, [...game.moves, reply]),
        design: place.design,
        depth,
        killers,
        effort,
      });
      this.play(game, reply, false);
    });
  }
}
