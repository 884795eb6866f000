import { Bool, defineModule, mux, several } from '../../../compiler/hdl/index.ts';
import { otherSide, SquareSet } from '../../signals/chess.ts';
import { PositionState } from '../../signals/moves.ts';
import { EVERY_SQUARE, menOf, onlyIf } from '../generator/wiring.ts';
import { Survey } from './pins.ts';

export const legality = defineModule('legality', {
  doc: `Keeps the survey, and says what it leaves to every man but the king. The pinned men are known a cycle after
    the survey, and the rest a cycle later.`,
  inputs: { position: PositionState, survey: Survey, surveying: Bool },
  outputs: { pinned: SquareSet, allowed: SquareSet, allowsEnPassant: Bool },
  portDocs: { pinned: "It means something only on the mover's squares." },
  body(m, io) {
    const { board, turn } = io.position;
    const { kept } = m.regs({ kept: Survey }, { reset: false });
    m.when(io.surveying, () => kept.set(io.survey));

    const checkers = m.wire('checkers', kept.inLine.and(menOf(m, 'theirs', board, otherSide(turn))));
    const inCheck = m.delay('inCheck', checkers.any());
    const inDoubleCheck = m.delay('inDoubleCheck', several(checkers.bits()));
    io.pinned.set(kept.inLine);
    io.allowed.set(mux(inCheck, onlyIf(inDoubleCheck.not(), kept.inLine), EVERY_SQUARE));
    io.allowsEnPassant.set(
      inCheck.not().or(kept.enPassantAnswers).unless(inDoubleCheck, kept.enPassantExposes),
    );
  },
});
