/** The board, the choice of what to draw on it, and its legend. */
import { colourOf, EMPTY, KIND_MASK, pieceCode, PIECE_KINDS } from '../../../../machine/chess/pieces.ts';
import type { Position } from '../../../../machine/chess/position.ts';
import {
  formatUci,
  isInCheck,
  legalMoves,
  legalMovesTo,
  play,
  type Move,
} from '../../../../machine/chess/rules.ts';
import { SQUARE_NAMES } from '../../../../machine/chess/squares.ts';
import { el, type Content } from '../../../../platform/wording/markup.ts';
import { canShow } from '../../circuit/circuit.ts';
import { boardFigure, type BoardOptions } from '../../figures/board.ts';
import { svgOf } from '../../figures/drawing.ts';
import { drawPiece } from '../../figures/pieces.ts';
import { capitalised } from '../../words.ts';
import { BoardInput } from '../boardInput.ts';
import { byId, show } from '../dom.ts';
import { homeOf } from '../editing.ts';
import { isCircuitsTurn, type Explorer, type PageState } from '../explorer.ts';
import { legendOf } from './legend.ts';
import type { LessonStrip } from './lessonStrip.ts';
import type { PlayStrip } from './playStrip.ts';
import type { PositionStrip } from './positionStrip.ts';
import type { SetupPanel } from './setupPanel.ts';
import { toggle } from './widgets.ts';

const LOW_ON_SCREEN = 0.6;

export interface Strips {
  readonly setup: SetupPanel;
  readonly position: PositionStrip;
  readonly lessons: LessonStrip;
  readonly play: PlayStrip;
}

function overlayOf({ place, scene, heatMap, game, circuit }: PageState): BoardOptions['overlay'] {
  const { moment, half, term } = scene;
  const isAtRest =
    place.view === 'network' || (game !== null && moment.cycle === 0 && place.view !== 'square');
  const showsWorth = place.view === 'adders' && canShow(circuit, 'heat');
  const layer = place.setup ? 'plain' : (place.array ?? (showsWorth ? 'heat' : isAtRest ? 'plain' : null));
  if (layer === 'heat') return { heat: heatMap.heat(moment.position.board, half, term) };
  return layer === 'plain' ? { lastMove: moment.node.move ?? game?.moves.at(-1) ?? null } : undefined;
}

function captionOf({ scene }: PageState, overlay: BoardOptions['overlay']): Content {
  const { array, half, term, moment } = scene;
  const { position } = moment.run.request;
  const isOver = moment.node.ply === 0 && legalMoves(position).length === 0;
  const turn = `${capitalised(moment.position.turn)} ${isOver ? (isInCheck(position) ? 'is checkmated' : 'is stalemated') : 'to move'}. `;
  if (overlay === undefined)
    return [
      el('strong', {}, turn),
      array.question,
      !array.isHeeded && el('span', { class: 'hint' }, ' (not used)'),
    ];
  if ('lastMove' in overlay) return el('strong', {}, turn);
  return [el('strong', {}, "Each piece's worth to White: "), `${term ?? 'all terms'}, ${half}`];
}

function layerButtons({ place, scene, circuit }: PageState): Content {
  const layers = [...scene.moment.generator.arrays.map(({ id }) => id), 'heat', 'plain'].filter((id) =>
    canShow(circuit, id),
  );
  return [
    toggle('array=', !layers.includes(place.array ?? ''), 'Auto'),
    layers.map((id) => toggle(`array=${id}`, place.array === id, capitalised(id))),
  ];
}

/** Resolves to null if the dialog is dismissed. */
function choosePromotion(position: Position, moves: readonly Move[]): Promise<Move | null> {
  const dialog = byId<HTMLDialogElement>('promotion');
  const choices = moves.toSorted((a, b) => b.promotion - a.promotion);
  const buttons = choices.map(({ promotion }, index) => {
    const kind = PIECE_KINDS[(promotion & KIND_MASK) - 1];
    const piece = drawPiece(pieceCode(position.turn, kind), { x: 50, y: 50 }, 100);
    return el('button', { value: index, 'aria-label': kind }, el('svg', { viewBox: '0 0 100 100' }, piece));
  });
  show('promotion-choices', buttons);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === '' ? null : choices[Number(dialog.returnValue)]);
  });
}

async function movePiece(page: PageState, strips: Strips, shown: number, to: number | null): Promise<void> {
  const { game, place, scene, run } = page;
  const { position } = run.request;
  const from = homeOf(scene.moment.node, shown, position);
  if (game?.result) return strips.play.refuse(`The game is over. ${game.result}`);
  if (isCircuitsTurn(place, game)) return strips.play.refuse("It is the circuit's move.");
  const legal =
    to === null || place.setup ? [] : legalMovesTo(position, to).filter((move) => move.from === from);
  if (legal.length === 0)
    return game === null
      ? strips.position.rearrange(from, to)
      : strips.play.refuse('That is not a legal move. Your move.');
  const move = legal.length > 1 ? await choosePromotion(position, legal) : legal[0];
  if (move === null) return;
  if (game === null) strips.position.change(play(position, move));
  else strips.play.play(game, formatUci(move));
}

export function mountBoard(explorer: Explorer, strips: Strips): void {
  const input = new BoardInput({
    selects(square) {
      const { game, place, scene } = explorer.page ?? {};
      const piece = scene?.moment.position.board[square] ?? EMPTY;
      return Boolean(game) && piece !== EMPTY && colourOf(piece) === place?.side;
    },
    press(square) {
      if (strips.lessons.marked !== null) return strips.lessons.mark(square);
      if (explorer.place.setup) return strips.setup.press(square);
      explorer.go({ square: SQUARE_NAMES[square], view: 'square' });
      // On a phone the views are below the board. A game must not scroll away under a stray tap.
      if (explorer.game === null && byId('view').getBoundingClientRect().top > innerHeight * LOW_ON_SCREEN)
        byId('tabs').scrollIntoView();
    },
    move: (from, to) => void (explorer.page && movePiece(explorer.page, strips, from, to)),
  });
  explorer.onGo(({ mode }) => input.lock(mode === 'lessons'));
  explorer.onDraw((page) => {
    const { scene, game, place } = page;
    const overlay = overlayOf(page);
    const isFlipped = game !== null && place.side === 'black';
    show('layers', layerButtons(page));
    show('drawing', svgOf(boardFigure(scene, { overlay, isFlipped }), { 'aria-hidden': 'true' }));
    show('caption', captionOf(page, overlay));
    show('legend', overlay === undefined && legendOf(page.circuit.generator));
    input.update(
      scene.moment.position.board,
      isFlipped,
      strips.lessons.marked ?? (scene.square === null ? [] : [scene.square]),
    );
  });
}
