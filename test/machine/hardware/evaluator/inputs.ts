import { recordOf } from '../../../../src/compiler/hdl/index.ts';
import { COLOURS, pieceCode } from '../../../../src/machine/chess/pieces.ts';
import type { Position } from '../../../../src/machine/chess/position.ts';
import { attackers } from '../../../../src/machine/chess/rules.ts';
import { SQUARES } from '../../../../src/machine/chess/squares.ts';
import { COUNTED_KINDS, PIECES_BY_CODE } from '../../../../src/machine/signals/chess.ts';

/** What the evaluator is given for a position, worked out from the rules. */
export function inputsOf({ board, turn }: Position) {
  return {
    board: board.map((code) => ({
      kind: PIECES_BY_CODE[code]?.kind ?? ('none' as const),
      side: PIECES_BY_CODE[code]?.colour ?? ('white' as const),
    })),
    census: recordOf(COLOURS, (colour) =>
      recordOf(COUNTED_KINDS, (kind) => board.filter((code) => code === pieceCode(colour, kind)).length),
    ),
    kings: recordOf(COLOURS, (colour) => board.indexOf(pieceCode(colour, 'king'))),
    turn,
    attacks: recordOf(COLOURS, (colour) =>
      SQUARES.filter((square) => attackers(board, square, colour).length > 0).reduce(
        (set, square) => set | (1n << BigInt(square)),
        0n,
      ),
    ),
  };
}
