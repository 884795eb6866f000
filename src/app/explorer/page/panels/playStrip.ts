/** A game against the circuit. Its reply is the best move of its own search. */
import { formatFen, START_FEN } from '../../../../machine/chess/fen.ts';
import type { UciMove } from '../../../../machine/chess/position.ts';
import { el } from '../../../../platform/wording/markup.ts';
import { counted } from '../../../../platform/wording/numbers.ts';
import type { Run } from '../../run/run.ts';
import { scoreText } from '../../words.ts';
import { byId, onChoice, onClick, show } from '../dom.ts';
import { isCircuitsTurn, PLAYING_DEPTH, type Explorer, type PageState } from '../explorer.ts';
import type { Game } from '../game.ts';
import { END, type Place } from '../place.ts';

const MOVES_ON_SHEET = 12;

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

export class PlayStrip {
  /** What the circuit thought of its last move, by the game's moves up to then. */
  private readonly thoughts = new Map<string, string>();

  constructor(private readonly explorer: Explorer) {
    onClick('new-game', () => this.begin(START_FEN));
    onChoice('side', (side) => explorer.go({ side: side === 'black' ? 'black' : 'white', cycle: 0 }, true));
    onClick('take-back', () => this.takeBack());
    onClick('why', () => this.explain());
    explorer.onDraw((page) => page.game && this.draw(page, page.game));
  }

  begin(fen: string, side: Place['side'] = this.explorer.place.side): void {
    this.explorer.go({ mode: 'play', fen, side, moves: '', cycle: 0, array: null, square: null }, true);
  }

  play({ moves }: Game, move: UciMove, isMilestone: boolean = true): void {
    this.explorer.go({ moves: [...moves, move].join(' '), cycle: 0 }, isMilestone);
  }

  refuse(): void {
    show('game-status', el('strong', { class: 'wrong' }, '✗ That is not a legal move.'));
  }

  private takeBack(): void {
    const { game, place } = this.explorer.page ?? {};
    if (!game || !place) return;
    this.explorer.go(
      { moves: game.moves.slice(0, lastTurn(game, place, 'person')).join(' '), cycle: 0 },
      true,
    );
  }

  private explain(): void {
    const { game, place } = this.explorer.page ?? {};
    if (!game || !place) return;
    const fen = formatFen(game.positions[lastTurn(game, place, 'circuit')]);
    const depth = place.depth || PLAYING_DEPTH;
    this.explorer.go({ mode: 'explore', fen, depth, moves: '', cycle: END, view: 'tree' }, true);
  }

  private draw(page: PageState, game: Game): void {
    const { place, run } = page;
    const isThinking = isCircuitsTurn(place, game);
    const thought = this.thoughts.get(`${place.fen} ${place.moves}`) ?? '';
    const status = isThinking
      ? `Searching: ${counted(run.record.entered.length, 'node')}`
      : (game.result ?? 'Your move.');
    show('game-status', [el('strong', {}, status), ' ', thought]);
    show(
      'sheet',
      `${game.sheet.length > MOVES_ON_SHEET ? '… ' : ''}${game.sheet.slice(-MOVES_ON_SHEET).join(' ')}`,
    );
    byId<HTMLSelectElement>('side').value = place.side;
    byId<HTMLButtonElement>('take-back').disabled = lastTurn(game, place, 'person') < 0;
    byId<HTMLButtonElement>('why').disabled = lastTurn(game, place, 'circuit') < 0;

    const reply = isThinking ? replyOf(run) : null;
    if (reply === null || run.outcome === null) return;
    const { score, nodes, cycles } = run.outcome;
    const effort = `It scored ${scoreText(score)} in ${counted(nodes, 'node')} and ${counted(cycles, 'cycle')}.`;
    this.thoughts.set(`${place.fen} ${[...game.moves, reply].join(' ')}`, effort);
    // The other panels have yet to draw this state.
    queueMicrotask(() => this.explorer.page === page && this.play(game, reply, false));
  }
}
