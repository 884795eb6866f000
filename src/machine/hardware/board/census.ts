import { type Bool, defineModule, mux, UInt } from '../../../compiler/hdl/index.ts';
import { COLOURS } from '../../chess/pieces.ts';
import { Census, COUNTED_KINDS, holds } from '../../signals/chess.ts';
import { CHANGE, type Follower, type Latest } from './change.ts';

export const boardCensus = (latest: Latest): Follower<{ census: typeof Census }> =>
  defineModule('board_census', {
    doc: 'Counts the pieces as they come and go, which takes far less logic than counting 64 squares.',
    inputs: CHANGE,
    outputs: { census: Census },
    body(m, { load, delta: { removed, added }, make, unmake, census }) {
      const { counts } = m.regs({ counts: Census }, { reset: false });
      // A late unmake may only enable a count, whose way is then chosen by `make`.
      const moving = latest === 'unmake' && m.wire('moving', make.or(unmake));
      // A piece that is removed and added again changes no count.
      const { promotes, castles } = m.name({
        promotes: removed.mover.piece.kind.is('pawn').unless(added.mover.piece.kind.is('pawn')),
        castles: added.rook.piece.kind.isNot('none'),
      });
      census.set(counts);

      for (const colour of COLOURS) {
        for (const kind of COUNTED_KINDS) {
          const count = counts[colour][kind];
          const isTaken = holds(removed.other.piece, colour, kind).unless(kind === 'rook' && castles);
          const named = (what: string, condition: Bool): Bool =>
            m.wire(`${colour}_${kind}_${what}`, condition);
          const gains = named('gains', promotes.and(kind !== 'pawn', holds(added.mover.piece, colour, kind)));
          const loses = named(
            'loses',
            isTaken.or(promotes.and(kind === 'pawn', removed.mover.piece.side.is(colour))),
          );
          const isPlaced = load.place.and(holds(load.piece, colour, kind));
          const down = named(
            'falls',
            moving ? mux(make, loses, gains.unless(load.place)) : make.and(loses).or(unmake.and(gains)),
          );
          const changes = moving
            ? isPlaced.or(moving.and(gains.or(loses)))
            : isPlaced.or(make.and(gains), unmake.and(loses)).or(down);
          m.when(load.clear, () => count.set(0)).elseWhen(changes, () =>
            count.set(count.add(mux(down, UInt(4).of(1).neg(), 1))),
          );
        }
      }
    },
  });
