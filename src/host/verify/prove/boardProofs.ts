/** What the searcher's board, piece counts and key must do when the controller loads, makes and unmakes. */
import { KEY_BITS, LONG_KEY_BITS } from '../../../machine/chess/pieceKeys.ts';
import { COLOURS, PIECE_KINDS, pieceCode } from '../../../machine/chess/pieces.ts';
import { CASTLINGS } from '../../../machine/chess/position.ts';
import type { Design } from '../../../machine/design/design.ts';
import { asksFor } from '../../../machine/options/options.ts';
import { CASTLING_ROW } from '../../../machine/signals/delta.ts';
import { allOf, implies } from './expressions.ts';
import { numberTable, placeClaims, PLACES, READS } from './keyRules.ts';
import { CHANGES, MOVE_INPUTS, MOVE_WIRES, PSEUDO_LEGAL, RIGHTS, RIGHTS_AFTER } from './makeRules.ts';
import type { Assumption, Claim, Kept, Proof, Sequence } from './proof.ts';
import { boardWires, SOUND_CODES } from './rules.ts';

const POSITION: readonly Kept[] = Object.entries(MOVE_INPUTS)
  .filter(([name]) => name.startsWith('position_'))
  .map(([name, width]) => ({ name, signal: `board.${name}`, width }));
const KINGS: readonly Kept[] = COLOURS.map((colour) => ({
  name: `kings_${colour}`,
  signal: `board.kings_${colour}`,
  width: 6,
}));
const COUNTS = COLOURS.flatMap((colour) =>
  PIECE_KINDS.slice(0, -1).map((kind) => {
    const name = `census_${colour}_${kind}`;
    return { name, signal: `board.${name}`, width: 4, code: pieceCode(colour, kind) };
  }),
);

/** None, if no option of the design asks for a key. */
function keysOf({ search }: Design): Kept[] {
  const isLong = asksFor(search, 'longKey');
  const key = { name: 'key', signal: 'hasher.key', width: isLong ? LONG_KEY_BITS : KEY_BITS };
  return isLong || asksFor(search, 'key') ? [key] : [];
}

/** Each proof starts with an idle cycle, as the search leaves one between two changes. */
const FIRST = 1;
const during = (cycle: number): string => `(cycle == ${cycle})`;

/** `now_x` is each thing as it stands, and `old_x` as it stood in that cycle. */
function watching(kept: readonly Kept[], cycle: number = FIRST): string[] {
  return kept.flatMap(({ name, width }) => [
    `wire [${width - 1}:0] now_${name};`,
    `reg [${width - 1}:0] old_${name};`,
    `always @(posedge clk) if ${during(cycle)} old_${name} <= now_${name};`,
  ]);
}

const widthOf = (kept: readonly Kept[]): number => kept.reduce((sum, { width }) => sum + width, 0);

function claim({ name, width }: Kept, value: string, matters?: string): Claim {
  return { output: name, width, actual: `now_${name}`, value, matters };
}

function sequenceOf(cycles: number, kept: readonly Kept[], connections: Sequence['connections']): Sequence {
  const probes = Object.fromEntries(kept.map(({ name, signal }) => [`now_${name}`, signal]));
  return { cycles, keeps: [...new Set(kept.map(({ signal }) => signal.split('.')[0]))], connections, probes };
}

const STARTS_THERE: Assumption = {
  says: 'the board holds that position',
  holds: implies(during(FIRST), allOf(...POSITION.map(({ name }) => `(now_${name} == ${name})`))),
};

const MOVE_FIELDS = {
  from: 'from',
  to: 'to',
  promotion: 'promotion',
  piece: 'mover[2:0]',
  captured: 'victim[2:0]',
};
const offering = (valueOf: (field: string, value: string) => string): Sequence['connections'] =>
  Object.fromEntries(
    Object.entries(MOVE_FIELDS).map(([field, value]) => [
      `generator__generated_move_${field}`,
      valueOf(field, value),
    ]),
  );

/** What the proofs about one move share. */
function aboutMove(
  kept: readonly Kept[],
): Pick<Proof, 'module' | 'inputs' | 'wires' | 'assumptions' | 'witness' | 'sequence'> {
  return {
    module: 'searcher',
    inputs: MOVE_INPUTS,
    wires: [...boardWires('position_board'), ...MOVE_WIRES, ...watching([...POSITION, ...kept])],
    assumptions: [SOUND_CODES, ...PSEUDO_LEGAL, STARTS_THERE],
    witness: 'castles',
    sequence: sequenceOf(FIRST + 2, [...POSITION, ...kept], {
      ...offering((_, value) => value),
      control__step_make: during(FIRST),
    }),
  };
}

function makeProof(): Proof {
  const [board, turn, ...rights] = POSITION;
  const [file, possible] = rights.slice(CASTLINGS.length);
  return {
    ...aboutMove(KINGS),
    name: 'make',
    says: 'a move gives the board, the turn, the castling rights, the en-passant file and the kings that the rules give',
    witness: 'takes_en_passant',
    claims: [
      claim(board, 'board_after'),
      claim(turn, '!position_turn'),
      ...RIGHTS_AFTER.map((right, index) => claim(rights[index], right)),
      claim(possible, 'double_step'),
      claim(file, 'to[2:0]', '{3{double_step}}'),
      ...KINGS.map((king, side) =>
        claim(king, `by_king && position_turn == ${side} ? to : old_${king.name}`),
      ),
    ],
  };
}

function countsProof(): Proof {
  const change = (code: number): string =>
    CHANGES.map(
      ({ happens, old, fresh }) =>
        ` + (${happens} && ${fresh} == ${code}) - (${happens} && ${old} == ${code})`,
    ).join('');
  return {
    ...aboutMove(COUNTS),
    name: 'counts',
    says: 'each count of pieces changes by what the squares that change gain and lose',
    witness: 'promotion != 0 && victim != 0',
    claims: COUNTS.map((count) => claim(count, `old_${count.name}${change(count.code)}`)),
  };
}

function keyProof(key: Kept): Proof {
  const base = aboutMove([key, ...PLACES]);
  const rightFlips = RIGHTS.map((right) => `now_${right} ^ ${right}`).reverse();
  const other = `castles ? {position_turn, 3'd${CASTLING_ROW}, aside} : takes_en_passant ? {bystander, aside} : {victim, to}`;
  return {
    ...base,
    name: 'key',
    says: 'the key changes by the numbers of what those squares gain and lose, and by the turn and the rights',
    wires: [...base.wires, ...numberTable(key.width)],
    claims: [
      ...placeClaims(['{mover, from}', '{arrival, to}', other]),
      claim(key, `old_key ^ {${rightFlips.join(', ')}, 1'b1} ^ numbers_read`),
    ],
  };
}

/** The cycles of the move, of a second one that may be made and unmade under it, and of the unmake. */
const [NESTED_MAKE, NESTED_UNMAKE, UNMAKE] = [FIRST + 2, FIRST + 4, FIRST + 5];
const FIELD_WIDTHS: Readonly<Record<string, number>> = {
  from: 6,
  to: 6,
  promotion: 3,
  piece: 3,
  captured: 3,
};

function unmakeProof(design: Design): Proof {
  const kept = [...KINGS, ...COUNTS, ...keysOf(design)];
  const [base, all] = [aboutMove(kept), [...POSITION, ...kept]];
  const everything = `{${all.map(({ name }) => `now_${name}`).join(', ')}}`;
  const popped = Object.entries(FIELD_WIDTHS).map(([field, width]) => ({
    name: `undo_${field}`,
    signal: `board.undo_move_${field}`,
    width,
  }));
  const plyBits = Math.ceil(Math.log2(design.search.stackPlies));
  const nested = Object.entries(FIELD_WIDTHS).map(([field, width]) => [`nested_${field}`, width] as const);
  return {
    ...base,
    name: 'unmake',
    says: 'unmake restores all of these, straight after the make or after a deeper move has come and gone',
    inputs: { ...base.inputs, ply: plyBits, nests: 1, ...Object.fromEntries(nested) },
    wires: [
      ...base.wires,
      ...watching(popped, UNMAKE),
      `reg [${widthOf(all) - 1}:0] child;`,
      `always @(posedge clk) if ${during(NESTED_MAKE)} child <= ${everything};`,
      `wire [${plyBits - 1}:0] ply_now = ply + (cycle > ${FIRST}) + (nests && cycle > ${NESTED_MAKE} && cycle <= ${NESTED_UNMAKE});`,
    ],
    assumptions: [
      ...base.assumptions,
      { says: 'the stack has room', holds: `ply < ${design.search.stackPlies - 1} - nests` },
      {
        says: "a king's square is where the king stands",
        holds: implies(
          `(${during(FIRST)} && by_king)`,
          '((position_turn ? now_kings_black : now_kings_white) == from)',
        ),
      },
      {
        says: 'the deeper move was itself unmade rightly',
        holds: implies(`(${during(UNMAKE)} && nests)`, `(child == ${everything})`),
      },
    ],
    witness: 'castles && nests && nested_piece != 0',
    claims: [
      // Without this the solver would do the whole proof again for each ply.
      {
        output: 'popped_move',
        width: widthOf(popped),
        actual: `{${popped.map(({ name }) => `old_${name}`).join(', ')}}`,
        value: `{${Object.values(MOVE_FIELDS).join(', ')}}`,
        isLemma: true,
      },
      ...all.map((each) => claim(each, `old_${each.name}`)),
    ],
    sequence: {
      frees: keysOf(design).flatMap(() => READS.map((read) => `hasher.${read}`)),
      ...sequenceOf(UNMAKE + 2, [...all, ...popped], {
        ...offering((field, value) => `${during(FIRST)} ? ${value} : nested_${field}`),
        control__step_make: `${during(FIRST)} || nests && ${during(NESTED_MAKE)}`,
        control__step_unmake: `${during(UNMAKE)} || nests && ${during(NESTED_UNMAKE)}`,
        control__step_ply: 'ply_now',
      }),
    },
  };
}

function loadProof(design: Design): Proof {
  const [board, turn, ...rights] = POSITION;
  const keys = keysOf(design);
  const kept = [...POSITION, ...KINGS, ...COUNTS, ...keys, ...keys.flatMap(() => PLACES)];
  const stateKey = `{${[turn, ...rights.slice(0, CASTLINGS.length)]
    .map(({ name }) => `now_${name}`)
    .reverse()
    .join(', ')}}`;
  const slot = "({252'd0, 4'hf} << {square, 2'd0})";
  return {
    name: 'load',
    says: 'a load starts the counts and the key from nothing, and each square that it places adds its own piece',
    module: 'searcher',
    inputs: { position_board: 256, clears: 1, square: 6, piece: 4 },
    wires: [
      ...boardWires('position_board'),
      ...watching(kept),
      ...keys.flatMap(({ width }) => numberTable(width)),
    ],
    assumptions: [
      { ...SOUND_CODES, holds: allOf(SOUND_CODES.holds, '(piece[2:0] != 7 && piece != 8)') },
      { ...STARTS_THERE, holds: implies(during(FIRST), '(now_position_board == position_board)') },
    ],
    witness: '!clears && piece != 0',
    claims: [
      claim(board, `position_board & ~${slot} | {64{piece}} & ${slot}`, '{256{!clears}}'),
      ...KINGS.map((king, side) =>
        claim(king, `!clears && piece == ${pieceCode(COLOURS[side], 'king')} ? square : old_${king.name}`),
      ),
      ...COUNTS.map((count) => claim(count, `clears ? 0 : old_${count.name} + (piece == ${count.code})`)),
      ...keys.flatMap((key) => [
        ...placeClaims(['0', '0', '{piece, square}'], '!clears'),
        claim(key, `clears ? ${stateKey} : old_key ^ numbers_read`),
      ]),
    ],
    sequence: sequenceOf(FIRST + 2, kept, {
      command_load_clear: `clears && ${during(FIRST)}`,
      command_load_place: `!clears && ${during(FIRST)}`,
      command_load_square: 'square',
      command_load_piece_kind: 'piece[2:0]',
      command_load_piece_side: 'piece[3]',
    }),
  };
}

export function boardProofs(design: Design): Proof[] {
  return [
    loadProof(design),
    makeProof(),
    countsProof(),
    ...keysOf(design).map(keyProof),
    unmakeProof(design),
  ];
}
