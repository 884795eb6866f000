/**
 * Generated positions in which the rare rules are common. A few motifs are laid on a thin board, and Black then
 * makes one legal move, so that every check and en-passant square is one that play can bring about.
 * Half of the positions are mirrored.
 */
import { mirror } from './mirror.ts';
import {
  type Colour,
  colourOf,
  COLOURS,
  EMPTY,
  type PieceCode,
  pieceCode,
  type PieceKind,
} from './pieces.ts';
import type { Position } from './position.ts';
import { Random } from './random.ts';
import { CASTLING_SQUARES, checkers, isCapture, legalMoves, play } from './rules.ts';
import { DIRECTIONS, isDiagonal, rankOf, squareAt, STEPS } from './squares.ts';

const EXTRA_MEN: readonly PieceKind[] = ['pawn', 'pawn', 'pawn', 'knight', 'bishop', 'rook', 'queen'];

/** A board being set up. A man that cannot legally stand where it is put is left off. */
class Setup {
  readonly board: PieceCode[] = new Array<PieceCode>(64).fill(EMPTY);
  castling = 0;

  constructor(readonly random: Random) {}

  put(square: number | null, colour: Colour, kind: PieceKind): boolean {
    if (square === null || this.board[square] !== EMPTY) return false;
    const piece = pieceCode(colour, kind);
    const men = this.board.filter((man) => man !== EMPTY && colourOf(man) === colour);
    const pawnsAreFull = men.filter((man) => man === pieceCode(colour, 'pawn')).length === 8;
    if (men.length === 16 || (kind === 'pawn' && (pawnsAreFull || rankOf(square) % 7 === 0))) return false;
    this.board[square] = piece;
    return true;
  }

  kingOf(colour: Colour): number {
    return this.board.indexOf(pieceCode(colour, 'king'));
  }
}

function placeKings(setup: Setup): void {
  const { random } = setup;
  const atHome = COLOURS.filter(() => random.oneIn(3));
  CASTLING_SQUARES.forEach(({ colour, king, rook }, index) => {
    if (!atHome.includes(colour)) return;
    setup.put(king, colour, 'king');
    if (!random.oneIn(5) && setup.put(rook, colour, 'rook') && !random.oneIn(8)) setup.castling |= 1 << index;
  });
  for (const colour of COLOURS) {
    while (setup.kingOf(colour) < 0) setup.put(random.below(64), colour, 'king');
  }
}

/** A black slider aimed at the white king through one man: a pin if that is white, a battery if black. */
function placeLineUp(setup: Setup): void {
  const { random } = setup;
  const direction = random.pick(DIRECTIONS);
  const [files, ranks] = STEPS[direction];
  const along = (steps: number): number | null =>
    squareAt(setup.kingOf('white'), [files * steps, ranks * steps]);
  const near = 1 + random.below(3);
  const slider = random.oneIn(3) ? 'queen' : isDiagonal(direction) ? 'bishop' : 'rook';
  const far = along(near + 1 + random.below(3));
  const colour = random.pick(COLOURS);
  // A knight that unmasks a slider can often give check itself.
  const screen = colour === 'black' && random.oneIn(2) ? 'knight' : random.pick(EXTRA_MEN);
  if (far !== null && setup.put(along(near), colour, screen)) setup.put(far, 'black', slider);
}

/** A black pawn at home, and white pawns beside the square that its double step reaches. */
function placePassingPawns(setup: Setup): void {
  const home = 48 + setup.random.below(8);
  setup.put(home, 'black', 'pawn');
  for (const side of [-1, 1]) {
    if (!setup.random.oneIn(3)) setup.put(squareAt(home, [side, -2]), 'white', 'pawn');
  }
}

/** A white pawn about to promote, with a black piece before it or within its reach. */
function placePromotion(setup: Setup): void {
  const { random } = setup;
  const square = 48 + random.below(8);
  setup.put(square, 'white', 'pawn');
  setup.put(squareAt(square, [random.below(3) - 1, 1]), 'black', random.pick(EXTRA_MEN));
}

function setUp(random: Random): Position {
  const setup = new Setup(random);
  placeKings(setup);
  for (const motif of [placePassingPawns, placePromotion, placeLineUp, placeLineUp]) {
    if (random.oneIn(2)) motif(setup);
  }
  placeLineUp(setup);
  const extras = random.below(random.oneIn(10) ? 16 : 7);
  for (let count = 0; count < extras; count++) {
    setup.put(random.below(64), random.pick(COLOURS), random.pick(EXTRA_MEN));
  }
  const { board, castling } = setup;
  const halfmoveClock = random.oneIn(10) ? 95 + random.below(5) : random.below(20);
  return { board, turn: 'black', castling, enPassant: null, halfmoveClock, fullmoveNumber: 60 };
}

/** One of the positions a move away, of the first wished-for sort that there is. */
function advance(position: Position, random: Random): Position | null {
  const options = legalMoves(position).map((move) => ({ move, next: play(position, move) }));
  const checks = (next: Position): number => checkers(next.board, next.turn).length;
  const sorts = [
    options.filter(({ next }) => checks(next) > 1),
    options.filter(({ next }) => next.enPassant !== null),
    random.oneIn(2) ? options.filter(({ next }) => checks(next) > 0) : [],
  ].filter((sort) => sort.length > 0 && !random.oneIn(3));
  const quiet = options.filter(({ move }) => !isCapture(position, move));
  const choices = sorts[0] ?? (quiet.length > 0 ? quiet : options);
  return choices.length > 0 ? random.pick(choices).next : null;
}

/** An endless series of legal positions, rich in pins, checks, castling, en passant and promotions. */
export function* randomPositions(seed: number): Generator<Position, never> {
  const random = new Random(seed);
  for (;;) {
    const start = setUp(random);
    const position = checkers(start.board, 'white').length === 0 ? advance(start, random) : null;
    if (position !== null) yield random.oneIn(2) ? mirror(position) : position;
  }
}
