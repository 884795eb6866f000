/** The board, with one array's wires and lights on it, or with the heat map. */
import { EMPTY, pieceCode } from '../../../machine/chess/pieces.ts';
import type { UciMove } from '../../../machine/chess/position.ts';
import { isInCheck } from '../../../machine/chess/rules.ts';
import { fileOf, FILES, rankOf, RANKS, SQUARES } from '../../../machine/chess/squares.ts';
import { encodeMove } from '../../../machine/protocol/wireMoves.ts';
import { el, type Attributes, type Content } from '../../../platform/wording/markup.ts';
import type { Heat } from '../run/heatMap.ts';
import { readPriorities } from '../signals/comparators.ts';
import type { Wire } from '../signals/generatorMap.ts';
import { readWires } from '../signals/mesh.ts';
import { has, squaresIn } from '../signals/signals.ts';
import { withSign } from '../words.ts';
import { box, INK, label, type Figure, type Point } from './drawing.ts';
import { CELL, drawHatching, drawLamp, drawMove, drawSuperPiece, drawWinner, drawWire } from './marks.ts';
import { drawPiece } from './pieces.ts';
import type { Scene } from './scene.ts';

export interface BoardOptions {
  /** What lies over the squares: the array's signals unless given. */
  readonly overlay?: { readonly heat: Heat } | { readonly lastMove: UciMove | null };
  /** Black is at the bottom. */
  readonly isFlipped?: boolean;
}

type Locate = (square: number) => Point;
interface Layers {
  readonly under: Content;
  readonly over: Content;
}

export function squareColour(square: number, isLit: boolean = false): string {
  const [dark, light] = isLit ? ['#f3dc8c', '#fff4c9'] : ['#c8cfd8', '#f3f5f8'];
  return (fileOf(square) + rankOf(square)) % 2 === 0 ? dark : light;
}

function tint(at: Point, style: Attributes): Content {
  return box(at, CELL, CELL, { rx: null, stroke: null, ...style });
}

/** A pass has none. */
export function endsOf(move: UciMove | null): number[] {
  const code = move === null ? null : encodeMove(move);
  return code === null ? [] : [code & 63, (code >> 6) & 63];
}

function coordinates(centre: Locate, isFlipped: boolean): Content {
  const style = { size: 11, fill: INK.soft, bold: true };
  return [
    FILES.map((name, file) => label(centre(file).x + 25, 8 * CELL - 8, name, style)),
    RANKS.map((name, rank) => label(6, centre(8 * rank + (isFlipped ? 7 : 0)).y - 21, name, style)),
  ];
}

function wires({ moment, array }: Scene, centre: Locate): Content {
  const all = readWires(moment.run.signalsAt(moment.cycle), array);
  const runsOn = ({ from, to }: Wire): boolean =>
    all.some((next) => next.kind === 'ray' && next.from === to && next.to - to === to - from);
  const drawn = (chosen: readonly Wire[]): Content =>
    chosen.map((wire) => {
      const reach =
        moment.position.board[wire.to] === EMPTY
          ? { ray: 0, push: 4, pawn: 22, king: 17, knight: 13 }[wire.kind]
          : 24;
      const isThrough = wire.kind === 'ray' && moment.position.board[wire.to] === EMPTY && runsOn(wire);
      return drawWire(wire.kind, centre(wire.from), centre(wire.to), isThrough ? null : reach);
    });
  // A signal that lights nothing is drawn paler, except for the super-piece's, which are the point of the picture.
  const matters = (wire: Wire): boolean =>
    array.superPiece !== null || !array.hasMesh || has(array.found, wire.to);
  return [el('g', { opacity: 0.4 }, drawn(all.filter((wire) => !matters(wire)))), drawn(all.filter(matters))];
}

function signalLayers(scene: Scene, centre: Locate): Layers {
  const { moment, array } = scene;
  const { choice, superPiece, found } = array;
  const priorities = choice && readPriorities(moment.run.signalsAt(moment.cycle), choice);
  const isAsking = (square: number): boolean => choice === null || has(choice.asking, square);
  const lit = squaresIn(found);
  const winner = choice?.winner ?? array.pointer ?? null;
  const ends = endsOf(moment.makes ?? moment.unmakes).map(centre);
  return {
    under: [
      lit.filter(isAsking).map((square) => tint(centre(square), { fill: squareColour(square, true) })),
      SQUARES.map((square) => !has(moment.generator.open, square) && drawHatching(centre(square), CELL)),
      wires(scene, centre),
      superPiece !== null && drawSuperPiece(centre(superPiece), 27),
    ],
    over: [
      winner !== null && drawWinner(centre(winner), CELL),
      lit.map((square) => {
        const { x, y } = centre(square);
        return drawLamp({ x: x + 19, y: y - 19 }, isAsking(square), priorities && priorities[square]);
      }),
      ends.length > 0 && drawMove(ends[0], ends[1], moment.makes === null),
    ],
  };
}

function heatLayers(heat: Heat, centre: Locate): Layers {
  const hottest = Math.max(1, ...heat.map((value) => Math.abs(value ?? 0)));
  const valued = SQUARES.flatMap((square) =>
    heat[square] ? [{ at: centre(square), value: heat[square] }] : [],
  );
  const colourOf = (value: number): string => (value > 0 ? INK.blue : INK.orange);
  return {
    under: valued.map(({ at, value }) => [
      tint(at, { fill: INK.paper }),
      tint(at, { fill: colourOf(value), opacity: 0.1 + 0.65 * Math.sqrt(Math.abs(value) / hottest) }),
    ]),
    over: valued.map(({ at: { x, y }, value }) => [
      box({ x, y: y + 20 }, 50, 17, { rx: 8, stroke: colourOf(value) }),
      label(x, y + 20, withSign(value), { size: 14, bold: true }),
    ]),
  };
}

function layersOf(scene: Scene, { overlay }: BoardOptions, centre: Locate): Layers {
  if (overlay === undefined) return signalLayers(scene, centre);
  if ('heat' in overlay) return heatLayers(overlay.heat, centre);
  const { position } = scene.moment;
  const checked = isInCheck(position) ? position.board.indexOf(pieceCode(position.turn, 'king')) : null;
  const moved = endsOf(overlay.lastMove);
  return {
    under: moved.map((square) =>
      box(centre(square), CELL - 2, CELL - 2, { fill: squareColour(square, true), stroke: INK.soft }),
    ),
    over:
      checked !== null &&
      el('circle', {
        class: 'check',
        cx: centre(checked).x,
        cy: centre(checked).y,
        r: 27,
        fill: 'none',
        stroke: INK.orange,
        'stroke-width': 5,
      }),
  };
}

export function centreOf(square: number, isFlipped: boolean = false): Point {
  const seen = isFlipped ? 63 - square : square;
  return { x: (fileOf(seen) + 0.5) * CELL, y: (7.5 - rankOf(seen)) * CELL };
}

/** The squares, and the coordinates on top of `marks`. */
export function bareBoard(isFlipped: boolean, marks: Content): Content {
  const centre: Locate = (square) => centreOf(square, isFlipped);
  return [
    SQUARES.map((square) =>
      tint(centre(square), { fill: squareColour(square), 'shape-rendering': 'crispEdges' }),
    ),
    marks,
    coordinates(centre, isFlipped),
  ];
}

export function boardFigure(scene: Scene, options: BoardOptions = {}): Figure {
  const { isFlipped = false } = options;
  const { position, cycle } = scene.moment;
  const centre: Locate = (square) => centreOf(square, isFlipped);
  const { under, over } = layersOf(scene, options, centre);
  return {
    width: 8 * CELL,
    height: 8 * CELL,
    label: `The board in cycle ${cycle}, ${position.turn} to move`,
    body: [
      bareBoard(isFlipped, under),
      position.board.map((piece, square) => drawPiece(piece, centre(square), 52)),
      over,
    ],
  };
}
