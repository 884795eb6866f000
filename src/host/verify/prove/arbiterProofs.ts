/** What the arbiters must do: the winner asks, no square outranks it, and no lower square is its equal. */
import { PIECE_KINDS } from '../../../machine/chess/pieces.ts';
import { SQUARE_NAMES, SQUARES } from '../../../machine/chess/squares.ts';
import type { Design } from '../../../machine/design/design.ts';
import {
  greatestMerit,
  laterFavourites,
  meritBits,
  type OrderingOptions,
} from '../../../machine/moveOrder/orderings.ts';
import type { PriorityRule } from '../../../machine/moveOrder/priorityRule.ts';
import { allOf, anyOf, everySquare, FALSE, implies, namedSet, not, someSquare } from './expressions.ts';
import type { Assumption, Claim, Proof } from './proof.ts';
import { boardWires, empty, holds, SOUND_CODES } from './rules.ts';

/** The priority that a square has under a condition. */
interface Standing {
  readonly when: string;
  readonly priority: number;
}

interface Question {
  readonly role: 'victim' | 'aggressor';
  readonly candidates: Assumption;
  standings(rule: PriorityRule, square: number, on: OrderingOptions): Standing[];
}

const ARBITER_INPUTS = { board: 256, killer: 6, hasKiller: 1 };

const isKiller = namedSet('is_killer', (square) => `hasKiller && killer == 6'd${square}`);
const asks = (square: number): string => `asks[${square}]`;

function withAndWithoutKiller(raised: string, when: string, rank: (killer: boolean) => number): Standing[] {
  return [
    { when: allOf(when, raised), priority: rank(true) },
    { when: allOf(when, not(raised)), priority: rank(false) },
  ];
}

const meritOf = (on: OrderingOptions, square: number): string =>
  `merits[${meritBits(on) * square} +: ${meritBits(on)}]`;

/** Merit counts for less than one step of priority. */
function withMerits(on: OrderingOptions, square: number, standings: Standing[]): Standing[] {
  const merits = greatestMerit(on) + 1;
  if (merits === 1) return standings;
  return standings.flatMap(({ when, priority }) =>
    Array.from({ length: merits }, (_, merit) => ({
      when: allOf(when, `(${meritOf(on, square)} == ${merit})`),
      priority: priority + merit / 2 ** meritBits(on),
    })),
  );
}

function withAndWithoutOrder({ unordered }: OrderingOptions, standings: Standing[]): Standing[] {
  if (!unordered) return standings;
  const ordered = standings.map(({ when, priority }) => ({ when: allOf(when, not('unordered')), priority }));
  return [...ordered, { when: 'unordered', priority: 0 }];
}

/** The further inputs of an arbiter that picks victims. */
function preferenceInputs(on: OrderingOptions): Record<string, number> {
  return {
    ...(laterFavourites(on).length > 0 && { favoured: 64 }),
    ...(greatestMerit(on) > 0 && { merits: 64 * meritBits(on) }),
  };
}

const VICTIM: Question = {
  role: 'victim',
  candidates: {
    says: 'no square with a king asks',
    holds: everySquare((square) => implies(asks(square), not(holds(square, 'king')))),
  },
  standings(rule, number, on) {
    const square = SQUARE_NAMES[number];
    const raised = anyOf(isKiller(number), laterFavourites(on).length > 0 ? `favoured[${number}]` : FALSE);
    const ifEmpty = withAndWithoutKiller(raised, empty(number), (killer) =>
      rule.victim({ square, piece: null, killer }),
    );
    return [
      ...withMerits(on, number, ifEmpty),
      ...PIECE_KINDS.filter((piece) => piece !== 'king').map((piece) => ({
        when: holds(number, piece),
        priority: rule.victim({ square, piece, killer: false }),
      })),
    ];
  },
};

const AGGRESSOR: Question = {
  role: 'aggressor',
  candidates: {
    says: 'no empty square asks',
    holds: everySquare((square) => implies(asks(square), not(empty(square)))),
  },
  standings: (rule, number) =>
    PIECE_KINDS.flatMap((piece) =>
      withAndWithoutKiller(isKiller(number), holds(number, piece), (killer) =>
        rule.aggressor({ square: SQUARE_NAMES[number], piece, killer }),
      ),
    ),
};

/** Declares `wins`, the set that holds the winner alone. */
function winnerWires(standings: readonly Standing[][]): string[] {
  const levels = [...new Set(standings.flat().map(({ priority }) => priority))].sort((a, b) => b - a);
  const nameOf = (priority: number): string => String(priority).replace('.', '_');
  const bids = levels.map((level) =>
    namedSet(`bids_${nameOf(level)}`, (square) => {
      const fitting = standings[square].filter(({ priority }) => priority === level);
      return allOf(asks(square), anyOf(...fitting.map(({ when }) => when)));
    }),
  );
  const outbid = levels.map(nameOf).map((level, place, names) => {
    const higher = names[place - 1];
    return `wire outbid_${level} = ${place === 0 ? FALSE : `outbid_${higher} || |bids_${higher}`};`;
  });
  const best = namedSet('is_best', (square) =>
    anyOf(
      ...standings[square]
        .map(({ priority }) => nameOf(priority))
        .map((level) => `(bids_${level}[${square}] && !outbid_${level})`),
    ),
  );
  const wins = namedSet('wins', (square) =>
    square === 0 ? best(0) : allOf(best(square), `(is_best[${square - 1}:0] == 0)`),
  );
  return [...bids.map(({ declaration }) => declaration), ...outbid, best.declaration, wins.declaration];
}

/** A claim about the winner, which says nothing when no square asks. */
function ofWinner(output: string, bits: readonly ((square: number) => string)[]): Claim {
  const values = bits.map((bit) => someSquare((square) => allOf(`wins[${square}]`, bit(square))));
  const width = bits.length;
  return { output, width, value: `{${values.reverse().join(', ')}}`, matters: `{${width}{|asks}}` };
}

const NUMBER_BITS = [0, 1, 2, 3, 4, 5].map((bit) => (square: number) => `1'b${(square >> bit) & 1}`);

const KIND_BITS = [0, 1, 2].map((bit) => (square: number) => `board[${4 * square + bit}]`);

const NO_KILLER: Assumption = {
  says: 'hasKiller is 0, since the design has no killers',
  holds: '!hasKiller',
};

function arbiterProof(question: Question, design: Design, module: string): Proof {
  const on = design.search;
  const killers = on.killers || on.refutation;
  const standings = (square: number): Standing[] =>
    withAndWithoutOrder(on, question.standings(design.priority, square, on));
  const merits: Assumption = {
    says: `no merit is above ${greatestMerit(on)}`,
    holds: everySquare((square) => `(${meritOf(on, square)} <= ${greatestMerit(on)})`),
  };
  const hasSpareMerits = question === VICTIM && greatestMerit(on) < 2 ** meritBits(on) - 1;
  return {
    name: `${question.role} arbiter`,
    says: `the ${question.role} with the highest priority is picked, and the lowest square on ties`,
    module,
    inputs: { ...ARBITER_INPUTS, ...(on.unordered && { unordered: 1 }), asking: 64 },
    wires: [
      ...boardWires('board'),
      'wire [63:0] asks = asking;',
      isKiller.declaration,
      ...winnerWires(SQUARES.map(standings)),
    ],
    assumptions: [
      SOUND_CODES,
      question.candidates,
      ...(killers ? [] : [NO_KILLER]),
      ...(hasSpareMerits ? [merits] : []),
    ],
    witness: killers ? '&asks && hasKiller' : '&asks',
    claims: [{ output: 'found', width: 1, value: '|asks' }, ofWinner('square', NUMBER_BITS)],
  };
}

export function splitArbiterProofs(design: Design): Proof[] {
  const victim = arbiterProof(VICTIM, design, 'victim_arbiter');
  return [
    {
      ...victim,
      inputs: { ...victim.inputs, ...preferenceInputs(design.search) },
      claims: [...victim.claims, ofWinner('kind', KIND_BITS)],
    },
    arbiterProof(AGGRESSOR, design, 'aggressor_arbiter'),
  ];
}

export function sharedArbiterProofs(design: Design): Proof[] {
  return [VICTIM, AGGRESSOR].map((question) => {
    const proof = arbiterProof(question, design, 'shared_arbiter');
    const forVictim = Number(question === VICTIM);
    const asked = { says: `forVictim is ${forVictim}`, holds: `forVictim == 1'b${forVictim}` };
    return {
      ...proof,
      inputs: { ...proof.inputs, ...preferenceInputs(design.search), forVictim: 1 },
      assumptions: [...proof.assumptions, asked],
      claims: [...proof.claims, ofWinner('kind', KIND_BITS)],
    };
  });
}
