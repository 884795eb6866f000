/** The board, the choice of what to draw on it, and its legend. */
import { formatFen } from '../../../../machine/chess/fen.ts';
import { colourOf, EMPTY, KIND_MASK, pieceCode, PIECE_KINDS } from '../../../../machine/chess/pieces.ts';
import type { Position } from '../../../../machine/chess/position.ts';
import { formatUci, legalMovesTo, play, type Move } from '../../../../machine/chess/rules.ts';
import { SQUARE_NAMES } from '../../../../machine/chess/squares.ts';
import { el, type Content } from '../../../../platform/wording/markup.ts';
import { canShow } from '../../circuit/circuit.ts';
import { boardFigure, type BoardOptions } from '../../figures/board.ts';
import { svgOf } from '../../figures/drawing.ts';
import { drawPiece } from '../../figures/pieces.ts';
import { capitalised } from '../../words.ts';
import { BoardInput } from '../boardInput.ts';
import { byId, show } from '../dom.ts';
import { isCircuitsTurn, type Explorer, type PageState } from '../explorer.ts';
import { legendOf } from './legend.ts';
import type { LessonStrip } from './lessonStrip.ts';
import type { PlayStrip } from './playStrip.ts';
import type { PositionStrip } from './positionStrip.ts';
import { toggle } from './widgets.ts';

export interface Strips {
  readonly position: PositionStrip;
  readonly lessons: LessonStrip;
  readonly play: PlayStrip;
}

function overlayOf({ place, scene, heatMap, game }: PageState): BoardOptions['overlay'] {
  const { moment, half, term } = scene;
  const isAtRest = game !== null && moment.cycle === 0 && place.view !== 'square';
  const layer = place.array ?? (place.view === 'adders' ? 'heat' : isAtRest ? 'plain' : null);
  if (layer === 'heat') return { heat: heatMap.heat(moment.position.board, half, term) };
  return layer === 'plain' ? { lastMove: moment.node.move ?? game?.moves.at(-1) ?? null } : undefined;
}

function captionOf({ scene }: PageState, overlay: BoardOptions['overlay']): Content {
  const { array, half, term, moment } = scene;
  const turn = `${capitalised(moment.position.turn)} to move. `;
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

async function movePiece(page: PageState, strips: Strips, from: number, to: number | null): Promise<void> {
  const { game, place, scene, run } = page;
  const isRoot = scene.moment.node.ply === 0;
  const position = isRoot ? run.request.position : scene.moment.position;
  const legal = to === null ? [] : legalMovesTo(position, to).filter((move) => move.from === from);
  if (game !== null && (!isRoot || game.result !== null || isCircuitsTurn(place, game))) return;
  if (legal.length === 0)
    return game === null ? strips.position.rearrange(position, from, to) : strips.play.refuse();
  const move = legal.length > 1 ? await choosePromotion(position, legal) : legal[0];
  if (move === null) return;
  if (game === null) strips.position.load(formatFen(play(position, move)));
  else strips.play.play(game, formatUci(move));
}

export function mountBoard(explorer: Explorer, strips: Strips): void {
  const input: BoardInput = new BoardInput({
    press(square) {
      const { game, place } = explorer.page ?? {};
      const piece = game?.position.board[square] ?? EMPTY;
      if (strips.lessons.marked !== null) strips.lessons.mark(square);
      else if (piece !== EMPTY && colourOf(piece) === place?.side) input.pickUp(square);
      else explorer.go({ square: SQUARE_NAMES[square], view: 'square' });
    },
    move: (from, to) => void (explorer.page && movePiece(explorer.page, strips, from, to)),
  });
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
