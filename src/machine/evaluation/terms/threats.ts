import { FILE_COUNTS, filesIn, sideways } from '../../chess/bitboard.ts';
import { defineTerm, weight } from '../term.ts';
import { filesOf, OFFICERS, union } from '../termWires.ts';

const [OFF_A_FILE, OFF_H_FILE] = [0xfefefefefefefefen, 0x7f7f7f7f7f7f7f7fn];

export const threats = defineTerm({
  name: 'threats',
  doc: 'Files with an enemy piece that we attack; attacking a piece with a pawn; and attacking a pawn that is not defended.',
  weights: { piece: weight(12, 16), byPawn: weight(28, 8), loosePawn: weight(8, 24) },

  circuit({ us, them }, weights, score) {
    const targets = score.name('targets', union(OFFICERS.map((kind) => them[kind].squares())));
    const attacked = score.name('attacked', targets.and(us.attacks.squares()));
    score.add(weights.piece, score.name('attacked_files', filesOf(attacked)).bits());

    const pawns = us.pawn.squares();
    const pawnHits = score.name('pawnHits', pawns.shl(7).and(OFF_H_FILE).or(pawns.shl(9).and(OFF_A_FILE)));
    score.add(weights.byPawn, score.name('pawnHitsPiece', targets.and(pawnHits).any()));

    const loose = us.attacks.squares().and(them.attacks.squares().not());
    score.add(weights.loosePawn, score.name('hitsLoosePawn', them.pawn.squares().and(loose).any()));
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
