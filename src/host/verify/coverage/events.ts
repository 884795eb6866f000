/** The chess that a run should meet, each event stated in the core's own signals. */
import { type Colour, COLOURS, KING, PAWN, PIECE_KINDS } from '../../../machine/chess/pieces.ts';
import { CASTLING_SQUARES, checkers } from '../../../machine/chess/rules.ts';
import { fileOf, rankOf } from '../../../machine/chess/squares.ts';
import type { Design } from '../../../machine/design/design.ts';
import { SEARCHER, STOCK_CONTROL } from '../../../machine/hardware/search/probes.ts';
import { optionsOn } from '../../../machine/options/options.ts';
import { CONTROL, coverageEvent, type CoverageEvent } from '../../../machine/ports/probes.ts';
import { NO_SCORE } from '../../../machine/signals/frame.ts';

const { from, to, piece, captured, promotion } = CONTROL.lastMove;
const { inCheck } = CONTROL.generated;
const { ply } = CONTROL.probe;
const MOVE = { from, to, piece, captured, promotion, inCheck, ply };
type MoveTest = NonNullable<CoverageEvent<keyof typeof MOVE>['test']>;

/** A legal move has been made on the core's board. */
function onMove(name: string, test: MoveTest): CoverageEvent {
  return coverageEvent(name, CONTROL.probe.entered, MOVE, (move, board) => move.ply > 0 && test(move, board));
}

function pawnEvents(colour: Colour): CoverageEvent[] {
  const ranks = (move: Record<'from' | 'to', number>): number =>
    (rankOf(move.to) - rankOf(move.from)) * (colour === 'white' ? 1 : -1);
  const byPawn = (name: string, test: MoveTest): CoverageEvent =>
    onMove(`${colour} ${name}`, (move, board) => move.piece === PAWN && ranks(move) > 0 && test(move, board));
  return [
    byPawn('makes a double step', (move) => ranks(move) === 2),
    byPawn('takes en passant', (move) => fileOf(move.from) !== fileOf(move.to) && move.captured === 0),
    ...(['queen', 'rook', 'bishop', 'knight'] as const).map((kind) =>
      byPawn(`promotes to a ${kind}`, (move) => move.promotion === PIECE_KINDS.indexOf(kind) + 1),
    ),
    byPawn('promotes by a capture', (move) => fileOf(move.from) !== fileOf(move.to) && move.promotion !== 0),
  ];
}

const CASTLINGS = CASTLING_SQUARES.map(({ colour, king, rook }) =>
  onMove(
    `${colour} castles ${rook > king ? 'short' : 'long'}`,
    (move) => move.piece === KING && move.from === king && move.to === king + 2 * Math.sign(rook - king),
  ),
);

const hadNoMove = (name: string, isInCheck: boolean): CoverageEvent =>
  coverageEvent(
    name,
    STOCK_CONTROL.state_select_if_outOfMoves,
    { inCheck, searching: STOCK_CONTROL.searching, best: STOCK_CONTROL.node.best },
    (node) => node.searching === 1 && node.best === NO_SCORE && node.inCheck === Number(isInCheck),
  );

const IN_THE_SEARCH = [
  onMove('check', (move) => move.inCheck === 1),
  onMove(
    'double check',
    (move, board) => move.inCheck === 1 && COLOURS.some((side) => checkers(board(), side).length > 1),
  ),
  hadNoMove('mate', true),
  hadNoMove('stalemate', false),
  coverageEvent('an illegal move is taken back', STOCK_CONTROL.takeBack),
  coverageEvent('cut-off by standing pat', STOCK_CONTROL.state_standPat_if_cutOff),
  coverageEvent('cut-off by a move', STOCK_CONTROL.state_backUp_if_cutOff),
  coverageEvent('draw by fifty moves', STOCK_CONTROL.state_enter_if_drawn),
  coverageEvent('the last ply', STOCK_CONTROL.state_standPat_if_isLast, { ply }, (node) => node.ply > 0),
  coverageEvent('the node limit', STOCK_CONTROL.state_enter_if_outOfNodes),
  coverageEvent('an abort', STOCK_CONTROL.state_enter_if_aborted),
  coverageEvent('an illegal root', STOCK_CONTROL.state_enter_if_illegalRoot),
];

const [{ killer }, cut] = [SEARCHER.killers, CONTROL.newKiller.move];
const KILLER_CUT_OFF = coverageEvent(
  'cut-off by the killer',
  CONTROL.newKiller.valid,
  { valid: killer.valid, from: killer.from, to: killer.to, cutFrom: cut.from, cutTo: cut.to },
  (now) => now.valid === 1 && now.from === now.cutFrom && now.to === now.cutTo,
);

export function chessEvents({ search }: Design): CoverageEvent[] {
  return [
    ...CASTLINGS,
    ...COLOURS.flatMap(pawnEvents),
    ...IN_THE_SEARCH,
    ...(search.killers ? [KILLER_CUT_OFF] : []),
    ...optionsOn(search).flatMap(({ option }) => option.events ?? []),
  ];
}
