/** What a generator is given when no positions are named: the core's, and each special rule on each file. */
import { START_POSITION } from '../../../machine/chess/fen.ts';
import { mirror } from '../../../machine/chess/mirror.ts';
import { EMPTY, opponentOf, pieceOfLetter } from '../../../machine/chess/pieces.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { randomPositions } from '../../../machine/chess/randomPositions.ts';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import { checkers } from '../../../machine/chess/rules.ts';
import { FILES, SQUARE_NAMES, SQUARES } from '../../../machine/chess/squares.ts';
import { SUITE } from '../suite.ts';
import { tourPositions } from '../tour.ts';

export interface GeneratorCase extends PositionRecord {
  readonly stalls?: boolean;
}

const GENERATED = { count: 300, seed: 4 };
const STALLED_ONE_IN = 4;
const WHITE_CASTLES = 0b0011;

/** White to move, with men such as `Ke1 pd5`. One on no square of the board is left out. */
function withMen(men: string, rights: Partial<Position> = {}): Position {
  const letters = new Map(men.split(' ').map((man) => [man.slice(1), man[0]]));
  const board = SQUARES.map((square) => pieceOfLetter(letters.get(SQUARE_NAMES[square]) ?? '') ?? EMPTY);
  return { ...START_POSITION, board, castling: 0, ...rights };
}

function castlings(): [string, Position][] {
  const home = (more: string, castling: number = WHITE_CASTLES): Position =>
    withMen(`Ra1 Ke1 Rh1 ${more}`, { castling });
  return [
    ...[1, 2].map((right): [string, Position] => [
      `one right to castle, ${right === 1 ? 'short' : 'long'}`,
      home('ke8', right),
    ]),
    ...[...'bcdfg'].flatMap((file) =>
      [...'Nn'].map((man): [string, Position] => [
        `castling past ${man}${file}1`,
        home(`ke8 ${man}${file}1`),
      ]),
    ),
    ...FILES.flatMap((file) =>
      [`r${file}5`, `b${file}3`, `n${file}3`, `p${file}2`].map((man): [string, Position] => [
        `castling beside ${man}`,
        home(`ke8 ${man}`),
      ]),
    ),
    ...['kb2', 'kc2', 'kg2'].map((king): [string, Position] => [`castling beside ${king}`, home(king)]),
  ];
}

function pawnRules(file: string, index: number): [string, Position][] {
  const [west, east] = [FILES[index - 1] ?? '-', FILES[index + 1] ?? '-'];
  const passed = { enPassant: SQUARE_NAMES[40 + index] };
  const farFile = index < 4 ? 'h' : 'a';
  const rank = (man: string, on: number): string => FILES.map((each) => `${man}${each}${on}`).join(' ');
  const cases: [string, Position][] = [
    ['en passant, among a rank of pawns', withMen(`Ke1 ke8 ${rank('P', 5)} p${file}5`, passed)],
    ['en passant, with pawns on the edges', withMen(`Ke1 ke8 Pa4 Ph4 Pa5 Ph5 p${file}5`, passed)],
    ['en passant that is no longer allowed', withMen(`Ke1 ke8 P${west}5 P${east}5 p${file}5`)],
    [
      'en passant between king and rook',
      withMen(`Ka5 rh5 ke8 P${index < 6 ? east : west}5 p${file}5`, passed),
    ],
    ['promotions on both sides and ahead', withMen(`Ke1 k${farFile}3 P${file}7 n${west}8 n${east}8`)],
    ['a promotion that is blocked', withMen(`Ke1 k${farFile}3 P${file}7 n${file}8 n${farFile}8`)],
    ['a double step that is blocked at once', withMen(`K${farFile}6 ke8 P${file}2 n${file}3`)],
    ['a double step that is blocked later', withMen(`K${farFile}6 ke8 P${file}2 n${file}4`)],
  ];
  return cases.map(([id, position]) => [`${id} on the ${file}-file`, position]);
}

const hasBothKings = ({ board }: Position): boolean =>
  [...'Kk'].every((king) => board.includes(pieceOfLetter(king) ?? EMPTY));
export const isSound = (position: Position): boolean =>
  hasBothKings(position) && checkers(position.board, opponentOf(position.turn)).length === 0;

function forBothSides([id, position]: [string, Position]): GeneratorCase[] {
  return [
    { id: `${id} (White)`, position },
    { id: `${id} (Black)`, position: mirror(position) },
  ];
}

export function* randomGeneratorCases(count: number, seed: number): Generator<GeneratorCase> {
  const positions = randomPositions(seed);
  for (let number = 1; number <= count; number++) {
    yield {
      id: `random position ${number} of seed ${seed}`,
      position: positions.next().value,
      stalls: number % STALLED_ONE_IN === 0,
    };
  }
}

/** The positions that are written out, each for some rule. */
export function ruleCases(): GeneratorCase[] {
  const rules = [...castlings(), ...FILES.flatMap(pawnRules)].filter(([, position]) => isSound(position));
  return [...SUITE, ...rules.flatMap(forBothSides)];
}

/** Only a generator with the port `illegal` is given a position in which a king can be taken. */
export function generatorSuite(flagsIllegal: boolean): GeneratorCase[] {
  return [
    ...ruleCases(),
    ...(flagsIllegal ? forBothSides(['a king that can be taken', withMen('Ka1 Re1 ke8')]) : []),
    ...tourPositions(),
    ...randomGeneratorCases(GENERATED.count, GENERATED.seed),
  ];
}
