/** What the arrays of both generators must do. */
import { CASTLINGS } from '../../../machine/chess/position.ts';
import { rankOf, SQUARES } from '../../../machine/chess/squares.ts';
import { allOf, anyOf, everySquare, FALSE, implies, namedSet, not, TRUE } from './expressions.ts';
import { someSquare, squareSet } from './expressions.ts';
import type { Assumption, Claim, Proof } from './proof.ts';
import { attacks, between, black, boardWires, CASTLES, castles, empty, holds, isEnPassant } from './rules.ts';
import { isKingStep, kingAttacks, type MoveRule, ours, pawnMoves } from './rules.ts';
import { pieceAttacks, sideWires, SIGHTS, SOUND_CODES, theirs } from './rules.ts';

const POSITION_INPUTS = {
  position_board: 256,
  position_turn: 1,
  ...Object.fromEntries(CASTLINGS.map((name) => [`position_rights_castling_${name}`, 1])),
  position_rights_enPassant_file: 3,
  position_rights_enPassant_possible: 1,
  ...Object.fromEntries(CASTLES.map(({ input }) => [input, 1])),
};

const isMovers = (square: number): string => `(${black(square)} == position_turn)`;

const SOUND_POSITION: readonly Assumption[] = [
  SOUND_CODES,
  {
    says: 'an en-passant square is empty, with the pawn that passed it just beyond',
    holds: everySquare((square) => {
      const pawn = rankOf(square) > 3 ? square - 8 : square + 8;
      return implies(isEnPassant(square), allOf(empty(square), holds(pawn, 'pawn'), not(isMovers(pawn))));
    }),
  },
  {
    says: "a castling is offered only to the mover's king, at home, and to an empty square",
    holds: allOf(
      ...CASTLES.map(({ input, from, to }) => {
        const isOwnRank = rankOf(from) === 0 ? not('position_turn') : 'position_turn';
        return implies(input, allOf(isOwnRank, holds(from, 'king'), isMovers(from), empty(to)));
      }),
    ),
  },
];

const SPECIAL_MOVES = allOf(
  'position_rights_enPassant_possible',
  anyOf(...CASTLES.map(({ input }) => input)),
);

const isTarget = namedSet('is_target', (square) => `target == 6'd${square}`);
const isKing = namedSet('is_named_king', (square) => `king == 6'd${square}`);

const OPEN_TARGET: Assumption = {
  says: "the target does not hold one of the side's own men",
  holds: everySquare((square) => implies(isTarget(square), not(ours(square)))),
};

function squares(output: string, member: (square: number) => string, matters?: string): Claim {
  return { output, width: 64, value: squareSet(member), matters };
}

/** A bit of an output that another claim of the same proof settles. Building on it spares the solver that work. */
function proved(output: string, square: number): string {
  return `actual_${output}[${square}]`;
}

/** One of our men has such a move to the square. */
function reached(rule: MoveRule): (to: number) => string {
  return (to) => someSquare((from) => allOf(ours(from), rule(from, to)));
}

function reachedAndNotOurs(rule: MoveRule): (to: number) => string {
  return (to) => allOf(not(ours(to)), reached(rule)(to));
}

/** The man on the square is ours, and has such a move to the target. */
function reachesTarget(rule: MoveRule): (from: number) => string {
  return (from) =>
    allOf(
      ours(from),
      someSquare((to) => allOf(isTarget(to), rule(from, to))),
    );
}

const kingMoves: MoveRule = (from, to) => anyOf(kingAttacks(from, to), castles(from, to));

/** A split array is told where the kings are. */
function namedKings(...inputs: readonly ('ourKing' | 'theirKing')[]): Assumption {
  const isNamed = (input: string, square: number): string =>
    `(${allOf((input === 'ourKing' ? ours : theirs)(square), holds(square, 'king'))} == (${input} == 6'd${square}))`;
  return {
    says: `the input ${inputs.join(' or ')} names the square of that side's only king`,
    holds: allOf(...inputs.map((input) => everySquare((square) => isNamed(input, square)))),
  };
}

/** For each of an array's sights, the squares that are seen from the one that `isEye` names. */
function sightsFrom(isEye: (square: number) => string): [port: string, isSeen: (to: number) => string][] {
  return SIGHTS.map(([name, sees]) => [
    `sights_${name}`,
    (to) => someSquare((from) => allOf(isEye(from), sees(from, to))),
  ]);
}

function victimArray(): Proof {
  const findsKing = someSquare((square) =>
    allOf(proved('attacked', square), theirs(square), holds(square, 'king')),
  );
  return {
    name: 'victims',
    says: 'the victim signals are exactly the squares that the mover can reach',
    module: 'victim_array',
    inputs: { ...POSITION_INPUTS, ourKing: 6, theirKing: 6 },
    wires: [...boardWires('position_board'), ...sideWires('position_turn')],
    assumptions: [...SOUND_POSITION, namedKings('ourKing', 'theirKing')],
    witness: SPECIAL_MOVES,
    claims: [
      squares('byPiece', reachedAndNotOurs(pieceAttacks)),
      squares('byPawn', reachedAndNotOurs(pawnMoves)),
      squares('byKing', reachedAndNotOurs(kingMoves)),
      squares('attacked', reached(attacks)),
      { output: 'findsKing', width: 1, value: findsKing },
    ],
  };
}

function aggressorArray(): Proof {
  const moves: MoveRule = (from, to) => anyOf(pieceAttacks(from, to), pawnMoves(from, to));
  // The target is the mover's king when the array is asked only for its sights.
  const isOpen = `{64{${OPEN_TARGET.holds}}}`;
  return {
    name: 'aggressors',
    says: 'the aggressor signals are exactly the men that can move to the target, and its sights are exact',
    module: 'aggressor_array',
    inputs: { ...POSITION_INPUTS, ourKing: 6, target: 6 },
    wires: [
      ...boardWires('position_board'),
      ...sideWires('position_turn'),
      isTarget.declaration,
      `wire [63:0] is_open = ${isOpen};`,
    ],
    assumptions: [...SOUND_POSITION, namedKings('ourKing')],
    witness: SPECIAL_MOVES,
    claims: [
      squares('aggressors', reachesTarget(moves), 'is_open'),
      { output: 'kingReaches', width: 1, value: someSquare(reachesTarget(kingMoves)), matters: 'is_open[0]' },
      ...sightsFrom(isTarget).map(([port, isSeen]) => squares(port, isSeen)),
    ],
  };
}

/** The square of each checker but a pawn, and those between it and the king. */
function answersCheck(isOurKing: (square: number) => string): { wires: string[]; squares: string } {
  const wires: string[] = [];
  const checksThrough = SQUARES.map((): string[] => []);
  for (const from of SQUARES) {
    for (const to of SQUARES) {
      const check = allOf(theirs(from), isOurKing(to), pieceAttacks(from, to));
      if (check === FALSE) continue;
      wires.push(`wire check_${from}_${to} = ${check};`);
      for (const square of [from, ...between(from, to)]) checksThrough[square].push(`check_${from}_${to}`);
    }
  }
  return { wires, squares: squareSet((square) => anyOf(...checksThrough[square])) };
}

function threatArray(): Proof {
  const threatened = (to: number): string => someSquare((from) => allOf(theirs(from), attacks(from, to)));
  const ourKing = namedSet('is_our_king', (square) => allOf(ours(square), holds(square, 'king')));
  const answers = answersCheck(ourKing);
  const isAttacked = someSquare((square) => allOf(isTarget(square), proved('threatened', square)));
  const sights = sightsFrom(ourKing);
  const kingLooks: Assumption = {
    says: "the sights hold all that the mover's king sees",
    holds: allOf(
      ...sights.map(([port, isSeen]) => everySquare((to) => implies(isSeen(to), `${port}[${to}]`))),
    ),
  };
  return {
    name: 'threats',
    says: "the opponent's attacks are exact, and stopsCheck drops no answer to a piece's check",
    module: 'threat_array',
    inputs: {
      board: 256,
      turn: 1,
      theirKing: 6,
      target: 6,
      ...Object.fromEntries(sights.map(([port]) => [port, 64])),
    },
    wires: [
      ...boardWires('board'),
      ...sideWires('turn'),
      ...[isTarget.declaration, ourKing.declaration, ...answers.wires],
    ],
    assumptions: [SOUND_CODES, namedKings('theirKing'), kingLooks],
    witness: '|is_our_king && |is_theirs',
    claims: [
      squares('threatened', threatened),
      { output: 'targetIsAttacked', width: 1, value: isAttacked },
      squares('stopsCheck', () => TRUE, answers.squares),
    ],
  };
}

export function splitArrayProofs(): Proof[] {
  return [victimArray(), aggressorArray(), threatArray()];
}

/** The shared array is told where the king is. */
const namedKingMoves: MoveRule = (from, to) =>
  allOf(isKing(from), isKingStep(from, to) ? TRUE : castles(from, to));

function sharedArray(): Pick<Proof, 'module' | 'inputs' | 'wires' | 'assumptions' | 'witness'> {
  const question = { question_side: 1, question_piecesSend: 1, question_targetIsOpen: 1 };
  const king: Assumption = {
    says: "the input king names a square with the mover's king, from which any castling starts",
    holds: allOf(
      everySquare((square) => implies(isKing(square), allOf(holds(square, 'king'), isMovers(square)))),
      ...CASTLES.map(({ input, from }) => implies(input, isKing(from))),
    ),
  };
  return {
    module: 'shared_array',
    inputs: { ...POSITION_INPUTS, ...question, target: 6, king: 6 },
    wires: [
      ...boardWires('position_board'),
      ...sideWires('question_side'),
      ...[isTarget.declaration, isKing.declaration],
    ],
    assumptions: [...SOUND_POSITION, king],
    witness: SPECIAL_MOVES,
  };
}

export function sharedArrayProofs(): Proof[] {
  const array = sharedArray();
  const asked: Assumption = {
    says: "the pieces send, and they are the mover's",
    holds: 'question_piecesSend && side == position_turn',
  };
  const isOpen = someSquare((square) => allOf(isTarget(square), empty(square), not(isEnPassant(square))));
  const askedBack: readonly Assumption[] = [
    {
      says: 'the target sends, and targetIsOpen says that it is empty and not for en passant',
      holds: `!question_piecesSend && question_targetIsOpen == ${isOpen}`,
    },
    {
      says: "the opponent is asked only about the mover's king",
      holds: 'side == position_turn || target == king',
    },
    OPEN_TARGET,
  ];
  const victims: Proof = {
    ...array,
    name: 'victims',
    says: 'in find-victim, the signals are exactly the squares that the mover can reach',
    assumptions: [...array.assumptions, asked],
    claims: [
      squares('ours', ours),
      squares('sends', ours),
      squares('byPiece', reached(pieceAttacks), '~is_ours'),
      squares('byPawn', reached(pawnMoves), '~is_ours'),
      squares('byKing', reached(namedKingMoves), '~is_ours'),
    ],
  };
  const aggressors: Proof = {
    ...array,
    name: 'aggressors',
    says: 'in find-aggressor, the signals are exactly the men that can move to the target',
    assumptions: [...array.assumptions, ...askedBack],
    claims: [
      squares('ours', ours),
      squares('sends', isTarget),
      squares('byPiece', reachesTarget(pieceAttacks), 'is_ours'),
      squares('byPawn', reachesTarget(pawnMoves), 'is_ours'),
      squares('byKing', reachesTarget(namedKingMoves), 'is_ours'),
    ],
  };
  return [victims, aggressors];
}
