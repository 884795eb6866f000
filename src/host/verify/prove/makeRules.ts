/** What a move does to a position, as Verilog text. No table or decoder of the hardware has a part in it. */
import { BLACK_PIECE, KING, PAWN, ROOK } from '../../../machine/chess/pieces.ts';
import { CASTLINGS } from '../../../machine/chess/position.ts';
import { CASTLING_SQUARES } from '../../../machine/chess/rules.ts';
import { SQUARES } from '../../../machine/chess/squares.ts';
import { allOf, anyOf, implies } from './expressions.ts';
import type { Assumption } from './proof.ts';

export const RIGHTS = CASTLINGS.map((name) => `position_rights_castling_${name}`);

export const MOVE_INPUTS = {
  position_board: 256,
  position_turn: 1,
  ...Object.fromEntries(RIGHTS.map((right) => [right, 1])),
  position_rights_enPassant_file: 3,
  position_rights_enPassant_possible: 1,
  from: 6,
  to: 6,
  promotion: 3,
};

const on = (board: string, square: string | number): string =>
  typeof square === 'number' ? `${board}[${4 * square} +: 4]` : `${board}[{${square}, 2'd0} +: 4]`;
const before = (square: string | number): string => on('position_board', square);

/** The king and the rook of each castling stand at home. */
function atHome(board: string): string[] {
  return CASTLING_SQUARES.map(({ colour, king, rook }) => {
    const side = colour === 'black' ? BLACK_PIECE : 0;
    return `(${on(board, king)} == ${side + KING} && ${on(board, rook)} == ${side + ROOK})`;
  });
}

const NO_PIECE = "4'd0";

/** The squares that a move may change: when it does, where, and what stands there before and after. */
export const CHANGES = [
  { happens: "1'b1", square: 'from', old: 'mover', fresh: NO_PIECE },
  { happens: "1'b1", square: 'to', old: 'victim', fresh: 'arrival' },
  { happens: '(takes_en_passant | castles)', square: 'aside', old: 'bystander', fresh: NO_PIECE },
  { happens: 'castles', square: 'crossed', old: NO_PIECE, fresh: 'bystander' },
] as const;

function squareAfter(square: number): string {
  const cases = CHANGES.map(
    ({ happens, square: place, fresh }) => `${happens} && ${place} == ${square} ? ${fresh} : `,
  );
  return `(${cases.join('')}${before(square)})`;
}

export const MOVE_WIRES = [
  `wire [3:0] mover = ${before('from')}, victim = ${before('to')};`,
  'wire [3:0] arrival = promotion == 0 ? mover : {position_turn, promotion};',
  'wire [2:0] files = from[2:0] > to[2:0] ? from[2:0] - to[2:0] : to[2:0] - from[2:0];',
  'wire [2:0] ranks = from[5:3] > to[5:3] ? from[5:3] - to[5:3] : to[5:3] - from[5:3];',
  `wire by_pawn = mover[2:0] == ${PAWN}, by_king = mover[2:0] == ${KING};`,
  'wire castles = by_king && files == 2, takes_en_passant = by_pawn && files == 1 && victim == 0;',
  'wire double_step = by_pawn && ranks == 2;',
  "wire [5:0] aside = {from[5:3], !castles ? to[2:0] : to > from ? 3'd7 : 3'd0};",
  "wire [5:0] crossed = to > from ? from + 6'd1 : from - 6'd1;",
  `wire [3:0] bystander = ${before('aside')};`,
  `wire [255:0] board_after = {${SQUARES.map(squareAfter).reverse().join(',\n')}};`,
];

/** A right lasts while its king and rook stand at home. */
export const RIGHTS_AFTER = atHome('board_after').map((isHome, index) => allOf(RIGHTS[index], isHome));

const ownRank = (square: string): string => `(position_turn ? 3'd7 - ${square}[5:3] : ${square}[5:3])`;
const [STRAIGHT, DIAGONAL] = ['(files == 0 || ranks == 0)', '(files == ranks)'];

const PAWN_MOVE = allOf(
  `(${ownRank('to')} > ${ownRank('from')})`,
  anyOf(
    `(files == 0 && victim == 0 && (ranks == 1 || ranks == 2 && ${ownRank('from')} == 1))`,
    '(files == 1 && ranks == 1 && victim != 0)',
    `(files == 1 && ranks == 1 && ${ownRank('to')} == 5 && position_rights_enPassant_possible
      && position_rights_enPassant_file == to[2:0] && bystander == {!position_turn, 3'd${PAWN}})`,
  ),
);

const CASTLING = anyOf(
  ...CASTLING_SQUARES.map(({ king, kingTarget, rookTarget }, index) =>
    allOf(
      RIGHTS[index],
      `(from == ${king} && to == ${kingTarget} && victim == 0 && ${before(rookTarget)} == 0)`,
    ),
  ),
);

/** By kind, from the pawn on. */
const SHAPES = [
  PAWN_MOVE,
  '(files == 1 && ranks == 2 || files == 2 && ranks == 1)',
  DIAGONAL,
  STRAIGHT,
  anyOf(STRAIGHT, DIAGONAL),
  anyOf('(files < 2 && ranks < 2)', CASTLING),
];

export const PSEUDO_LEGAL: readonly Assumption[] = [
  {
    says: 'a right to castle has its king and its rook at home',
    holds: allOf(...atHome('position_board').map((isHome, index) => implies(RIGHTS[index], isHome))),
  },
  {
    says: "the mover's man goes the way that its kind does, whatever lies between, and takes no king and none of its own",
    holds: allOf(
      `(mover[3] == position_turn && from != to && victim[2:0] != ${KING} && (victim == 0 || victim[3] != position_turn))`,
      anyOf(...SHAPES.map((shape, index) => allOf(`(mover[2:0] == ${index + 1})`, shape))),
    ),
  },
  {
    says: 'a pawn promotes on the last rank, and nothing else does',
    holds: `by_pawn && ${ownRank('to')} == 7 ? promotion > ${PAWN} && promotion < ${KING} : promotion == 0`,
  },
];
