/** The chessmen, drawn for Cassius on a square of 100. */
import {
  colourOf,
  EMPTY,
  KIND_MASK,
  PIECE_KINDS,
  type PieceCode,
  type PieceKind,
} from '../../../machine/chess/pieces.ts';
import { el, type Content } from '../../../platform/wording/markup.ts';
import { INK, type Point } from './drawing.ts';

const BASE = 'M23 88h54v-6q0-6-6-6H29q-6 0-6 6z';
const ball = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 0 1 ${2 * r} 0a${r} ${r} 0 0 1 ${-2 * r} 0z`;

/** Outlines from back to front, and the lines drawn on them. */
const SHAPES: Readonly<Record<PieceKind, { readonly parts: readonly string[]; readonly lines: string }>> = {
  pawn: {
    parts: ['M43 50h14q1 16 11 26H32q10-10 11-26z', 'M41 44h18q5 2 5 8H36q0-6 5-8z', ball(50, 33, 12)],
    lines: '',
  },
  knight: {
    parts: [
      'M31 76c0-14 15-18 18-31-5 3-10 4-14 7-3 3-5 7-9 5-6-2-9-6-7-10 4-8 9-15 16-21l2-13 9 8c22 0 31 22 26 55z',
    ],
    lines: 'M38 33v1M25 49v.5M54 29c9 6 12 20 10 39',
  },
  bishop: {
    parts: [
      'M41 62h18l9 14H32z',
      'M50 19c10 8 17 17 17 27 0 8-4 13-8 16H41c-4-3-8-8-8-16 0-10 7-19 17-27z',
      ball(50, 15, 5),
    ],
    lines: 'M50 36v16M43 43h14M42 63h16',
  },
  rook: {
    parts: ['M27 17h11v9h7v-9h10v9h7v-9h11v18l-9 7v24l7 10H29l7-10V42l-9-7z'],
    lines: 'M39 42h22M39 66h22',
  },
  queen: {
    parts: [
      'M31 76l-2-11-13-32 18 18 0-28 11 25 5-30 5 30 11-25 0 28 18-18-13 32-2 11z',
      [ball(15, 30, 4.5), ball(33, 20, 4.5), ball(50, 15, 4.5), ball(67, 20, 4.5), ball(85, 30, 4.5)].join(
        '',
      ),
    ],
    lines: 'M33 66q17-5 34 0',
  },
  king: {
    parts: [
      'M46 8h8v8h8v8h-8v18h-8V24h-8v-8h8z',
      'M50 43c7-13 32-12 32 5 0 9-10 13-12 19l-1 9H31l-1-9c-2-6-12-10-12-19 0-17 25-18 32-5z',
    ],
    lines: 'M50 46v17M34 67q16-5 32 0',
  },
};

export function pieceName(piece: PieceCode): string {
  return piece === EMPTY ? 'empty' : `${colourOf(piece)} ${PIECE_KINDS[(piece & KIND_MASK) - 1]}`;
}

export function drawPiece(piece: PieceCode, { x, y }: Point, size: number): Content {
  const shape = SHAPES[PIECE_KINDS[(piece & KIND_MASK) - 1]] as (typeof SHAPES)[PieceKind] | undefined;
  if (shape === undefined) return null;
  const isWhite = colourOf(piece) === 'white';
  return el(
    'g',
    {
      transform: `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`,
      fill: isWhite ? INK.paper : '#303947',
      stroke: '#10151c',
      'stroke-width': 3.5,
      'stroke-linejoin': 'round',
      'stroke-linecap': 'round',
    },
    [...shape.parts, BASE].map((d) => el('path', { d })),
    shape.lines &&
      el('path', { d: shape.lines, fill: 'none', stroke: isWhite ? null : '#dfe4ea', 'stroke-width': 3 }),
  );
}
