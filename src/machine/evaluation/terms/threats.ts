import { any, type Bool } from '../../../compiler/hdl/index.ts';
import { FILE_COUNTS, filesIn, sideways } from '../../chess/bitboard.ts';
import { SQUARES, squareAt, STEPS } from '../../chess/squares.ts';
import { defineTerm, weight } from '../term.ts';
import { LINES, OFFICERS } from '../termWires.ts';

export const threats = defineTerm({
  name: 'threats',
  doc: 'Files with an enemy piece that we attack; attacking a piece with a pawn; and attacking a pawn that is not defended.',
  weights: { piece: weight(12, 16), byPawn: weight(28, 8), loosePawn: weight(8, 24) },

  circuit({ us, them }, weights, score) {
    const isPiece = (square: number): Bool => any(OFFICERS.map((kind) => them[kind].has(square)));
    for (const file of LINES) {
      const onFile = LINES.map((rank) => 8 * rank + file);
      score.add(weights.piece, any(onFile.map((square) => isPiece(square).and(us.attacks.has(square)))));
    }
    const pawnHits = (square: number): Bool =>
      any(
        [STEPS.se, STEPS.sw].flatMap((step) => squareAt(square, step) ?? []).map((from) => us.pawn.has(from)),
      );
    score.add(weights.byPawn, any(SQUARES.map((square) => isPiece(square).and(pawnHits(square)))));
    const isLoose = (square: number): Bool => us.attacks.has(square).unless(them.attacks.has(square));
    score.add(weights.loosePawn, any(SQUARES.map((square) => them.pawn.has(square).and(isLoose(square)))));
  },

  software({ us, them }, weights, score) {
    const low = them.knight.low | them.bishop.low | them.rook.low | them.queen.low;
    const high = them.knight.high | them.bishop.high | them.rook.high | them.queen.high;
    const { attacks } = us;
    const attacked = (low & attacks.low) | (high & attacks.high);
    if (attacked !== 0) {
      score.add(weights.piece, FILE_COUNTS[filesIn(attacked)]);
      const behindLow = (low >>> 8) | (high << 24);
      if (((sideways(us.pawn.low) & behindLow) | (sideways(us.pawn.high) & (high >>> 8))) !== 0)
        score.add(weights.byPawn, 1);
    }
    const looseLow = them.pawn.low & attacks.low & ~them.attacks.low;
    const looseHigh = them.pawn.high & attacks.high & ~them.attacks.high;
    if ((looseLow | looseHigh) !== 0) score.add(weights.loosePawn, 1);
  },
});
