/** The faults that a bit can have, and a seeded choice among them. */
import type { Cell, Module } from '../../../compiler/hdl/netlist.ts';
import { Random } from '../../../machine/chess/random.ts';
import type { Site } from './sites.ts';

export type FaultKind = 'stuck at 0' | 'stuck at 1' | 'inverted' | 'swapped operator';

export interface Fault extends Site {
  readonly kind: FaultKind;
}

const OTHER_OPERATORS = {
  and: 'or',
  or: 'and',
  xor: 'or',
  any: 'all',
  all: 'any',
  add: 'sub',
  sub: 'add',
  lt: 'ltSigned',
  ltSigned: 'lt',
  shl: 'shr',
  shr: 'shl',
} as const;

function hasOtherOperator(op: string): op is keyof typeof OTHER_OPERATORS {
  return op in OTHER_OPERATORS;
}

/** The cell that a slip of the hand might have made in this one's place, if there is one. */
export function swapped(cell: Cell): Cell | undefined {
  const { op, width, args } = cell;
  if (op === 'mux') return { op, width, args: [args[0], args[2], args[1]] };
  return hasOtherOperator(op) ? { op: OTHER_OPERATORS[op], width, args } : undefined;
}

function kindsAt({ cells }: Module, { net, index }: Site): FaultKind[] {
  // A sum and a difference have the same lowest bit.
  const isSameSwapped = index === 0 && ['add', 'sub'].includes(cells[net].op);
  const swaps = swapped(cells[net]) && !isSameSwapped ? (['swapped operator'] as const) : [];
  return ['stuck at 0', 'stuck at 1', 'inverted', ...swaps];
}

/** Each has a site of its own, and all sites are equally likely. A larger count keeps the first faults. */
export function chooseFaults(flat: Module, sites: readonly Site[], count: number, seed: number): Fault[] {
  const random = new Random(seed);
  const left = [...sites];
  return Array.from({ length: count }, () => {
    const place = random.below(left.length);
    const site = left[place];
    left[place] = left[left.length - 1];
    left.pop();
    return { ...site, kind: random.pick(kindsAt(flat, site)) };
  });
}
