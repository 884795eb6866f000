/** The names that the writer makes up. */
import { isKeyword } from '../hdl/names.ts';
import { bodiesOf, type Body, type Net } from '../hdl/netlist.ts';
import type { Form } from './forms.ts';

function namesIn(body: Body): string[] {
  const { cells, instances, memories, generates = [], wording } = body;
  const named = [...cells, ...instances, ...memories, ...generates, ...(wording?.constants ?? [])];
  return [
    ...named.flatMap(({ name }) => name ?? []),
    ...generates.flatMap((generate) => (generate.form === 'tree' ? generate.names : [])),
    ...generates.flatMap(bodiesOf).flatMap(namesIn),
  ];
}

/** Those of one module, its loops included. */
export class Names {
  readonly #taken: Set<string>;
  readonly #nextSuffix = new Map<string, number>();
  readonly #reused = new Map<string, string>();

  constructor(module: Body) {
    this.#taken = new Set(namesIn(module));
  }

  /** `wanted` if it is free, or else the first free one of `wanted2`, `wanted3` and so on. */
  fresh(wanted: string): string {
    let suffix = this.#nextSuffix.get(wanted) ?? 1;
    const candidate = (): string => (suffix === 1 ? wanted : `${wanted}${suffix}`);
    while (this.#taken.has(candidate()) || isKeyword(candidate())) suffix++;
    this.#nextSuffix.set(wanted, suffix);
    this.#taken.add(candidate());
    return candidate();
  }

  /** Like `fresh`, but the same name each time for one `purpose`. */
  reused(wanted: string, purpose: string = wanted): string {
    const name = this.#reused.get(purpose) ?? this.fresh(wanted);
    this.#reused.set(purpose, name);
    return name;
  }
}

const VERBS: Partial<Record<Form['op'], string>> = {
  and: 'and',
  or: 'or',
  xor: 'xor',
  add: 'plus',
  sub: 'minus',
  mul: 'times',
  eq: 'is',
  lt: 'below',
  ltSigned: 'below',
  select: 'at',
};
const LONGEST_DESCRIPTION = 44;
const DEEPEST_DESCRIPTION = 3;

type NameOf = (net: Net) => string | undefined;

function inWords(cells: readonly Form[], nameOf: NameOf, net: Net, depth: number): string | undefined {
  const cell = cells[net];
  if (nameOf(net) !== undefined || depth === 0) return nameOf(net);
  if (cell.op === 'const') {
    const value = cell.negative ? BigInt.asIntN(cell.width, cell.value) : cell.value;
    return cell.label?.toLowerCase() ?? String(value).replace('-', 'minus');
  }
  const words = cell.args.slice(0, 3).map((arg) => inWords(cells, nameOf, arg, depth - 1));
  const [a, b] = words;
  if (a === undefined || words.includes(undefined)) return undefined;
  if (cell.op === 'slice')
    return `${a}_bit${cell.width > 1 ? `s${cell.low + cell.width - 1}_` : ''}${cell.low}`;
  if (cell.op === 'sub' && a === '0') return `minus_${b}`;
  if (VERBS[cell.op] === 'below' && cells[cell.args[0]].op === 'const') return `${b}_above_${a}`;
  if (cell.op === 'not' && VERBS[cells[cell.args[0]].op] === 'below' && nameOf(cell.args[0]) === undefined)
    return a.replace('_above_', '_atMost_').replace('_below_', '_atLeast_');
  if (cell.op === 'not' || cell.op === 'any' || cell.op === 'all') return `${cell.op}_${a}`;
  if (cell.op === 'signExtend' || (cell.op === 'concat' && words.length === 2 && b === '0')) return a;
  return VERBS[cell.op] && `${a}_${VERBS[cell.op]}_${b}`;
}

/**
 * A value with several readers belongs to none of them, so it is named for what it is: `score_below_beta`. One that
 * takes too many words is named for the first signal that it comes from: `score_logic`.
 */
export function describe(cells: readonly Form[], nameOf: NameOf, net: Net): string {
  const words = inWords(cells, nameOf, net, DEEPEST_DESCRIPTION);
  if (words !== undefined && words.length <= LONGEST_DESCRIPTION) return words.replace(/^(?=\d)/, 'is_');
  const cone = new Set([net]);
  for (const each of cone) {
    const { name, args } = cells[each];
    if (name !== undefined) return `${name}_logic`;
    for (const arg of args) cone.add(arg);
  }
  return 'shared_logic';
}
