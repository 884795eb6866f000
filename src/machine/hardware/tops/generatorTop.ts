/** A design's own move generator alone, for a user's own search. */
import { Bool, defineModule, Struct } from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition } from '../../../compiler/hdl/index.ts';
import type { Design } from '../../design/design.ts';
import { Square } from '../../signals/chess.ts';
import { Killer, Ply, Step } from '../../signals/moves.ts';
import { board } from '../board/board.ts';
import { generatorOf } from '../generator/generator.ts';
import { ENTRY_FIELDS, FLAG_DOCS, FLAGS, Given, offerEntry, positionOn } from './generatorPorts.ts';

/** The position, and the one after the move that is being tried. */
const PLIES = 2;

const inputs = { position: Given };
const outputs = { move: Struct({ ...ENTRY_FIELDS, gives_check: Bool }), ...FLAGS };

export function generatorTop(design: Design<'brutus'>): ModuleDefinition<typeof inputs, typeof outputs> {
  return defineModule('move_generator', {
    doc: `Takes a position, and lists its legal moves in the order of the search, and then an entry that ends the
      list. Each move is made and taken back, which shows whether it is legal and whether it gives check.`,
    inputs,
    outputs,
    portDocs: FLAG_DOCS,
    body(m, io) {
      const { position: given, move: listed } = io;
      const { square, ply } = m.regs({ square: Square, ply: Ply(PLIES) });
      const { checked, unsound } = m.regs({ checked: Bool, unsound: Bool });
      const { clear, place, start, make, unmake } = m.strobes('clear', 'place', 'start', 'make', 'unmake');
      const step = m.wire('step', Step(PLIES).of({ start, make, unmake, ply }));

      const { board: men, turn, rights } = positionOn(given);
      const load = { clear, place, square, piece: men.at(square), turn, rights };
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
      offerEntry(m, listed, { hasMove, move: game.lastMove, ends: state.is('finish') });
      given.ready.set(start);
      listed.gives_check.set(hasMove.and(generated.inCheck));
      io.in_check.set(checked);
      io.illegal.set(unsound);
    },
  });
}
