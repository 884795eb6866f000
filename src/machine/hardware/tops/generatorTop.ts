/** The move generator alone, for a user's own search. docs/hardware/integration.md describes its ports. */
import { Bits, Bool, defineModule, flipped, mux, pack, Struct, UInt } from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition } from '../../../compiler/hdl/index.ts';
import type { Design } from '../../design/design.ts';
import { Board, Side, Square } from '../../signals/chess.ts';
import { Castles, Killer, Move, Ply, Rights, Step } from '../../signals/moves.ts';
import { board } from '../board/board.ts';
import { generatorOf } from '../generator/generator.ts';

/** The position, and the one after the move that is being tried. */
const PLIES = 2;

// Plain vectors, so that these ports stay as they are when the core's own shapes change.
const KindCode = UInt(3);
const inputs = {
  position: Struct({
    valid: Bool,
    ready: flipped(Bool),
    board: Bits(256),
    black: Bool,
    castling: Bits(4),
    en_passant: Bits(4),
  }),
};
const outputs = {
  move: Struct({
    valid: Bool,
    ready: flipped(Bool),
    end: Bool,
    from: Square,
    to: Square,
    promotion: KindCode,
    piece: KindCode,
    captured: KindCode,
    gives_check: Bool,
  }),
  in_check: Bool,
  illegal: Bool,
};

export function generatorTop(design: Design<'brutus'>): ModuleDefinition<typeof inputs, typeof outputs> {
  return defineModule('move_generator', {
    doc: `Takes a position, and lists its legal moves in the order of the search, and then an entry that ends the
      list. Each move is made and taken back, which shows whether it is legal and whether it gives check.`,
    inputs,
    outputs,
    portDocs: {
      in_check: 'The side to move is in check. Valid with move_valid.',
      illegal: 'The other side is in check, so no move is listed. Valid with move_valid.',
    },
    body(m, io) {
      const { position: given, move: listed } = io;
      const { square, ply } = m.regs({ square: Square, ply: Ply(PLIES) });
      const { checked, unsound } = m.regs({ checked: Bool, unsound: Bool });
      const { clear, place, start, make, unmake } = m.strobes('clear', 'place', 'start', 'make', 'unmake');
      const step = m.wire('step', Step(PLIES).of({ start, make, unmake, ply }));

      const rights = Rights.of({
        castling: Castles.from(given.castling),
        enPassant: { file: given.en_passant.slice(0, 3), possible: given.en_passant.bit(3) },
      });
      const piece = Board.from(given.board).at(square);
      const load = { clear, place, square, piece, turn: Side.from(given.black), rights };
      const game = m.instance('board', board(PLIES), { load, step });
      const { wanted, generated } = generatorOf(m, design, { stackPlies: PLIES }, { ...game, step });
      wanted.quiescent.set(false);
      wanted.killer.set(Killer.zero);
      game.move.set(generated.move);

      const is = m.name({
        loaded: square.all(),
        kingHangs: generated.ready.unless(generated.legal),
        legal: generated.ready.and(generated.legal),
      });
      const noteFlags = (): void => {
        checked.set(is.legal.and(generated.inCheck));
        unsound.set(is.kingHangs);
      };
      const state = m.fsm('state', {
        idle: { exits: [{ if: given.valid, do: clear, goto: 'load' }] },
        load: { doc: 'A square a cycle.', during: place, exits: [{ if: is.loaded, goto: 'begin' }] },
        begin: { during: start, exits: [{ goto: 'judge' }] },
        judge: {
          during: noteFlags,
          exits: [
            { if: is.kingHangs, goto: 'finish' },
            { if: is.legal, goto: 'select' },
          ],
        },
        select: {
          exits: [
            { if: generated.hasMove, do: make, goto: 'offer' },
            { if: generated.exhausted, goto: 'finish' },
          ],
        },
        offer: {
          doc: 'The move stays on the board until it is taken, or proves illegal.',
          exits: [{ if: is.kingHangs.or(is.legal.and(listed.ready)), do: unmake, goto: 'select' }],
        },
        finish: { exits: [{ if: listed.ready, goto: 'idle' }] },
      });
      m.when(place, () => square.set(square.add(1)));
      m.when(make.or(unmake), () => ply.set(ply.not()));

      const { hasMove } = m.name({ hasMove: state.is('offer').and(is.legal) });
      const shown = m.wire('shown', mux(hasMove, game.lastMove, Move.zero));
      given.ready.set(start);
      listed.valid.set(hasMove.or(state.is('finish')));
      listed.end.set(state.is('finish'));
      listed.from.set(shown.from);
      listed.to.set(shown.to);
      for (const field of ['promotion', 'piece', 'captured'] as const) {
        listed[field].set(pack([shown[field]]).asUInt());
      }
      listed.gives_check.set(hasMove.and(generated.inCheck));
      io.in_check.set(checked);
      io.illegal.set(unsound);
    },
  });
}
