import {
  Bool,
  choose,
  defineModule,
  lookup,
  mux,
  pack,
  SInt,
  Struct,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import { bySide, otherSide, Square } from '../../signals/chess.ts';
import { fileOfSquare, isCastling, Kings, FileOrRank, Move, plyStack } from '../../signals/moves.ts';
import { PositionState, rankOfSquare, Step } from '../../signals/moves.ts';
import { openCastlings } from '../generator/castling.ts';
import { moveOf, offerOf, promotesAgain } from '../generator/offer.ts';
import { FIRST_JUMP, OffsetCount, OFFSETS } from './offsets.ts';
import { testCircuit } from './testCircuit.ts';

/** `legal` is known once `ready`. Then the moves come one at a time, and `make` takes the one on offer. */
export const Sequence = Struct({ ready: Bool, legal: Bool, hasMove: Bool, move: Move, exhausted: Bool });

/** All that the generator knows of a ply, and so all that it stacks. */
const Cursor = Struct({
  from: Square,
  offset: OffsetCount,
  to: Square,
  onBoard: Bool,
  far: Bool,
  promotionStep: UInt(2),
});

const KINGS_FILE = 4;

const inputs = { position: PositionState, kings: Kings };
type SequentialGenerator = ModuleDefinition<
  typeof inputs & { step: Shape<Step> },
  { generated: typeof Sequence }
>;

export function sequentialGenerator(stackPlies: number): SequentialGenerator {
  return defineModule('generator', {
    doc: `Belle's first move generator, which tests one pair of squares a cycle. After each move it first guards
      the king that has just been left, and then scans the board for the new mover's pieces.`,
    inputs: { ...inputs, step: Step(stackPlies) },
    outputs: { generated: Sequence },
    body(m, { position, kings, step, generated }) {
      const { board, turn, rights } = position;
      const { cursor, castled } = m.regs({ cursor: Cursor, castled: Bool }, { reset: false });
      const { from, offset, to, promotionStep } = cursor;
      const { guarding, aims, turns, stepsOn } = m.strobes('guarding', 'aims', 'turns', 'stepsOn');
      const { origin, target } = m.name({ origin: board.at(from), target: board.at(to) });
      const onRank = (square: Square, white: number): Bool =>
        rankOfSquare(square).eq(mux(turn.is('white'), FileOrRank.of(white), 7 - white));
      const test = m.instance('test', testCircuit, {
        guarding,
        turn,
        origin,
        target,
        offset,
        onBoard: cursor.onBoard,
        far: cursor.far,
        onHomeRank: onRank(from, 1),
        enPassant: rights.enPassant.possible.and(rights.enPassant.file.eq(fileOfSquare(to)), onRank(to, 5)),
        castles: openCastlings(position, () => false),
      });
      const offer = offerOf({ found: test.passes, square: from }, to, target.kind);
      const move = m.wire('move', moveOf({ ...offer, promotionStep }, origin.kind));

      const is = m.name({
        started: step.start,
        made: step.make,
        unmade: step.unmake,
        pseudoLegal: test.passes,
        rayGoesOn: test.goesOn,
        moreOffsets: offset.slice(0, 3).all().and(offset.bit(3).or(guarding.not())).not(),
        kingCrossed: castled.and(fileOfSquare(from).ne(KINGS_FILE)),
        friendly: origin.side.is(turn).and(origin.kind.isNot('none')),
        lastSquare: from.all(),
        morePromotions: promotesAgain(move, Bool.zero),
      });
      const nextSquare = (): void => from.set(from.add(1));
      const towardsHome = (): void =>
        from.set(mux(fileOfSquare(from).gt(KINGS_FILE), from.sub(1), from.add(1)));
      const restart = { if: is.started, goto: 'findKing' } as const;
      const interruptions = [restart, { if: is.unmade, goto: 'resume' }] as const;
      const nextPair = [
        { if: is.rayGoesOn, do: stepsOn, goto: 'test' },
        { if: is.moreOffsets, do: turns, goto: 'test' },
        { if: is.lastSquare, goto: 'finished' },
        { do: nextSquare, goto: 'scan' },
      ] as const;

      const state = m.fsm('state', {
        finished: { exits: interruptions },
        findKing: {
          during: () => from.set(bySide(otherSide(turn), (colour) => kings[colour])),
          exits: [{ goto: 'aim' }],
        },
        aim: { during: [guarding, aims], exits: [{ goto: 'guard' }] },
        guard: {
          doc: 'All 16 offsets go out from the king, and after castling from the two squares that it has left.',
          during: guarding,
          exits: [
            { if: is.pseudoLegal, goto: 'illegal' },
            { if: is.rayGoesOn, do: stepsOn, goto: 'guard' },
            { if: is.moreOffsets, do: turns, goto: 'guard' },
            { if: is.kingCrossed, do: towardsHome, goto: 'aim' },
            { do: () => from.set(0), goto: 'scan' },
          ],
        },
        illegal: { exits: interruptions },
        scan: {
          doc: "The from-register looks for one of the mover's pieces.",
          exits: [
            ...interruptions,
            { if: is.friendly, do: aims, goto: 'test' },
            { if: is.lastSquare, goto: 'finished' },
            { do: nextSquare, goto: 'scan' },
          ],
        },
        test: {
          doc: 'A pseudo-legal move stays on offer until it is made.',
          exits: [
            ...interruptions,
            { if: is.made, goto: 'findKing' },
            { if: is.pseudoLegal, goto: 'test' },
            ...nextPair,
          ],
        },
        resume: {
          doc: 'The move has been taken back, and the cursor that found it has come off the stack.',
          exits: [
            { if: is.morePromotions, do: () => promotionStep.set(promotionStep.add(1)), goto: 'test' },
            ...nextPair,
          ],
        },
      });

      // One adder loads the to-register: a new offset starts at "from", and a ray goes on from "to".
      const firstOffset = mux(origin.kind.is('knight').unless(guarding), OffsetCount.of(FIRST_JUMP), 0);
      const { nextOffset, base } = m.name({
        nextOffset: choose(
          OffsetCount,
          [
            [aims, firstOffset],
            [turns, offset.add(1)],
          ],
          offset,
        ),
        base: mux(stepsOn, to, from),
      });
      const shifted = (line: FileOrRank, axis: 0 | 1): UInt =>
        line.extend(4).add(
          lookup(
            nextOffset,
            SInt(4),
            OFFSETS.map((each) => each[axis]),
          ).asUInt(),
        );
      const { file, rank } = m.name({
        file: shifted(fileOfSquare(base), 0),
        rank: shifted(rankOfSquare(base), 1),
      });
      m.when(aims.or(turns, stepsOn), () => {
        offset.set(nextOffset);
        to.set(Square.from(pack([file.truncate(3), rank.truncate(3)])));
        cursor.onBoard.set(file.bit(3).or(rank.bit(3)).not());
        cursor.far.set(stepsOn);
        promotionStep.set(0);
      });

      const resumed = plyStack(m, 'cursors', cursor, step);
      m.when(step.unmake, () => cursor.set(resumed));
      m.when(step.start.or(step.make), () => castled.set(step.make.and(isCastling(move))));

      generated.set({
        ready: state.isNot('findKing', 'aim', 'guard'),
        legal: state.isNot('illegal'),
        hasMove: state.is('test').and(test.passes),
        move,
        exhausted: state.is('finished'),
      });
    },
  });
}
