/** The chess that a run should meet, each event stated in the core's own signals. */
import {
  type Colour,
  COLOURS,
  KING,
  PAWN,
  PIECE_KINDS,
  type PieceCode,
} from '../../../machine/chess/pieces.ts';
import { CASTLING_SQUARES, checkers } from '../../../machine/chess/rules.ts';
import { fileOf, rankOf } from '../../../machine/chess/squares.ts';
import type { Design } from '../../../machine/design/design.ts';
import { INFINITE_SCORE } from '../../../machine/protocol/jobs.ts';
import { CONTROLLER, type Point } from '../probes/probedCore.ts';

const control = (name: string): string => `${CONTROLLER}.${name}`;

export const EVENT_VALUES = {
  ply: control('probe_ply'),
  from: control('lastMove_from'),
  to: control('lastMove_to'),
  piece: control('lastMove_piece'),
  captured: control('lastMove_captured'),
  promotion: control('lastMove_promotion'),
  inCheck: control('generated_inCheck'),
  searching: control('searching'),
  best: control('node_best'),
  cutFrom: control('newKiller_move_from'),
  cutTo: control('newKiller_move_to'),
  depth: control('probe_depth'),
  distance: control('distance'),
  extending: control('extending'),
  hasKiller: 'searcher.killers.killer_valid',
  killerFrom: 'searcher.killers.killer_from',
  killerTo: 'searcher.killers.killer_to',
} as const;

/** One core in one cycle. */
export interface Moment {
  read(value: keyof typeof EVENT_VALUES): number;
  board(): PieceCode[];
}

type Test = (moment: Moment) => boolean;

/** It happens when its signal is high and its test holds. */
export interface ChessEvent extends Point {
  readonly test?: Test;
}

const NO_SCORE = 2 ** 16 - INFINITE_SCORE;

function when(name: string, signal: string, test?: Test): ChessEvent {
  return { name, signal: control(signal), test };
}

/** A legal move has been made on the core's board. */
function onMove(name: string, test: Test): ChessEvent {
  return when(name, 'probe_entered', (now) => now.read('ply') > 0 && test(now));
}

function pawnEvents(colour: Colour): ChessEvent[] {
  const ranks = (now: Moment): number =>
    (rankOf(now.read('to')) - rankOf(now.read('from'))) * (colour === 'white' ? 1 : -1);
  const byPawn = (name: string, test: Test): ChessEvent =>
    onMove(`${colour} ${name}`, (now) => now.read('piece') === PAWN && ranks(now) > 0 && test(now));
  const isAslant: Test = (now) => fileOf(now.read('from')) !== fileOf(now.read('to'));
  return [
    byPawn('makes a double step', (now) => ranks(now) === 2),
    byPawn('takes en passant', (now) => isAslant(now) && now.read('captured') === 0),
    ...(['queen', 'rook', 'bishop', 'knight'] as const).map((kind) =>
      byPawn(`promotes to a ${kind}`, (now) => now.read('promotion') === PIECE_KINDS.indexOf(kind) + 1),
    ),
    byPawn('promotes by a capture', (now) => isAslant(now) && now.read('promotion') !== 0),
  ];
}

const CASTLINGS = CASTLING_SQUARES.map(({ colour, king, rook }) =>
  onMove(
    `${colour} castles ${rook > king ? 'short' : 'long'}`,
    (now) =>
      now.read('piece') === KING &&
      now.read('from') === king &&
      now.read('to') === king + 2 * Math.sign(rook - king),
  ),
);

const isInCheck: Test = (now) => now.read('inCheck') === 1;
const hadNoMove: Test = (now) => now.read('searching') === 1 && now.read('best') === NO_SCORE;

const IN_THE_SEARCH = [
  onMove('check', isInCheck),
  onMove(
    'double check',
    (now) => isInCheck(now) && COLOURS.some((side) => checkers(now.board(), side).length > 1),
  ),
  when('mate', 'state_select_if_outOfMoves', (now) => hadNoMove(now) && isInCheck(now)),
  when('stalemate', 'state_select_if_outOfMoves', (now) => hadNoMove(now) && !isInCheck(now)),
  when('an illegal move is taken back', 'takeBack'),
  when('cut-off by standing pat', 'state_standPat_if_cutOff'),
  when('cut-off by a move', 'state_backUp_if_cutOff'),
  when('draw by fifty moves', 'state_enter_if_drawn'),
  when('the last ply', 'state_standPat_if_isLast', (now) => now.read('ply') > 0),
  when('the node limit', 'state_enter_if_outOfNodes'),
  when('an abort', 'state_enter_if_aborted'),
  when('an illegal root', 'state_enter_if_illegalRoot'),
];

const KILLER_CUT_OFF = when(
  'cut-off by the killer',
  'newKiller_valid',
  (now) =>
    now.read('hasKiller') === 1 &&
    now.read('killerFrom') === now.read('cutFrom') &&
    now.read('killerTo') === now.read('cutTo'),
);

const WITH_REPETITION = [
  when(
    'a repetition within the search',
    'state_enter_if_repeated',
    (now) => now.read('distance') <= now.read('ply'),
  ),
  when(
    "a repetition of the game's history",
    'state_enter_if_repeated',
    (now) => now.read('distance') > now.read('ply'),
  ),
];
const CHECK_EXTENDED = when(
  'a check is extended',
  'make',
  (now) => now.read('extending') === 1 && now.read('depth') > 0,
);

export function chessEvents({ parameters }: Design): ChessEvent[] {
  const { repetition, checkExtension } = parameters.search;
  const killers = parameters.search.killers ? [KILLER_CUT_OFF] : [];
  return [
    ...CASTLINGS,
    ...COLOURS.flatMap(pawnEvents),
    ...IN_THE_SEARCH,
    ...killers,
    ...(repetition ? WITH_REPETITION : []),
    ...(checkExtension ? [CHECK_EXTENDED] : []),
  ];
}
