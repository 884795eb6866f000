import { defineModule, type ModuleDefinition, mux } from '../../../compiler/hdl/index.ts';
import { holds, Piece, Side, Square, SquareSet } from '../../signals/chess.ts';
import { decoder, neighbours } from '../../signals/geometry.ts';
import { Sight } from '../../signals/mesh.ts';
import { PositionState } from '../../signals/moves.ts';
import { eachSquare } from '../../signals/squareSets.ts';
import { threatSquare } from '../generator/split/threatSquare.ts';
import { isEnPassantTarget, onMoversRank, wireMesh } from '../generator/wiring.ts';
import { Survey, surveyAt } from './pins.ts';
import { targetSquare } from './targetSquare.ts';
import { Ways } from './ways.ts';

const inputs = { position: PositionState, origin: Square, ways: Ways, defender: Side, attackingKing: Square };
const outputs = { targets: SquareSet, enPassant: SquareSet, threatened: SquareSet };

export function listerArray(
  findsPins: boolean,
): ModuleDefinition<typeof inputs, typeof outputs & { survey?: typeof Survey }> {
  return defineModule('lister_array', {
    doc: "Two meshes over one board: the moves of the piece on the origin, and the attacks on the defender's side.",
    inputs,
    outputs: { ...outputs, ...(findsPins && { survey: Survey }) },
    portDocs: {
      enPassant: 'The square on which the piece can take en passant, if any.',
    },
    body(m, io) {
      const { position, ways, defender } = io;
      const { board, turn } = position;
      const isOrigin = decoder(m, 'origin', io.origin);
      const heard = eachSquare(m, 'square', (at) => {
        const piece = board.at(at.square);
        const mover = m.instance('mover', targetSquare, {
          piece,
          turn,
          ways,
          isOrigin: isOrigin.bit(at.square),
          thirdRank: onMoversRank(turn, at, 3),
        });
        const sight = mover.incoming;
        const threat = m.instance('threat', threatSquare, {
          // An attack goes on through the king, who cannot step back along its line.
          piece: findsPins ? mux(holds(piece, defender, 'king'), Piece.zero, piece) : piece,
          turn: defender,
          sight: findsPins ? { ray: sight.ray, knight: sight.knights.any() } : Sight.zero,
        });
        wireMesh(at, mover);
        wireMesh(at, threat);
        return {
          isTarget: mover.isTarget,
          takesInPassing: mover.pawnHits.and(isEnPassantTarget(position, at)),
          hit: threat.threatened,
          ...(findsPins && surveyAt(m, at, position, { sight, kingsPawnHits: mover.pawnHits, threat })),
        };
      });
      io.targets.set(SquareSet.from(heard.isTarget));
      io.enPassant.set(SquareSet.from(heard.takesInPassing));
      io.threatened.set(SquareSet.from(heard.hit).or(neighbours(m, 'king', io.attackingKing)));
      const { inLine, enPassantAnswers, enPassantExposes } = heard;
      if (!inLine || !enPassantAnswers || !enPassantExposes) return;
      io.survey?.set({
        inLine: SquareSet.from(inLine),
        enPassantAnswers: SquareSet.from(enPassantAnswers).any(),
        enPassantExposes: SquareSet.from(enPassantExposes).any(),
      });
    },
  });
}
