import { Bool } from '../bool.ts';
import type { ModuleBuilder } from '../builder.ts';
import { UInt } from '../numbers.ts';
import { mux, pack } from '../operators.ts';
import { abandon } from '../scope.ts';
import { shapeOf, type Like, type Value } from '../shape.ts';

/** An arbiter's winner. With none, the index is 0 and the payload is the first. */
export interface Grant<Payload> {
  /** Some priority is above zero. */
  readonly found: Bool;
  readonly index: UInt;
  readonly priority: UInt;
  readonly payload: Payload;
}

interface Contender {
  readonly priority: UInt;
  readonly index: UInt;
  readonly payload: Value;
}

/** As gates, not `>`: synthesis would put that on a carry chain, which is slow and large for a few bits. */
function outranks(a: UInt, b: UInt): Bool {
  return a.bits().reduce((below, bit, i) => mux(bit.xor(b.bit(i)), bit, below), Bool.of(false));
}

function contest(m: ModuleBuilder, label: string, lower: Contender, upper: Contender): Contender {
  const upperWins = m.wire(`${label}_upper`, outranks(upper.priority, lower.priority));
  const winning = <V extends Value>(a: V, b: V): V => mux<V>(upperWins, a, b as Like<V>);
  return {
    priority: m.wire(`${label}_priority`, winning(upper.priority, lower.priority)),
    index: m.wire(`${label}_index`, pack([winning(upper.index, lower.index), upperWins]).asUInt()),
    payload: m.wire(`${label}_payload`, winning(upper.payload, lower.payload)),
  };
}

/**
 * A tree of comparators that finds the highest priority, and the lowest index among equals. Zero means "not
 * asking". The winner's payload comes with it. Each comparator has the signals `<name>_<level>_<pair>_upper`,
 * `_priority` and `_index`.
 */
export function arbiter(m: ModuleBuilder, name: string, priorities: readonly UInt[]): Grant<unknown>;
export function arbiter<V extends Value>(
  m: ModuleBuilder,
  name: string,
  priorities: readonly UInt[],
  payloads: readonly V[],
): Grant<V>;
export function arbiter(
  m: ModuleBuilder,
  name: string,
  priorities: readonly UInt[],
  payloads?: readonly Value[],
): Grant<unknown> {
  const nothing = UInt(0).zero;
  if (priorities.length === 0 || (payloads ?? priorities).length !== priorities.length) {
    const message = 'an arbiter needs at least one priority, and a payload for each or for none';
    abandon({ signal: name, message, fix: 'check the lengths of its arrays.' });
  }
  let round: Contender[] = priorities.map((priority, i) => ({
    priority: shapeOf(priorities[0]).of(priority),
    index: nothing,
    payload: payloads?.[i] ?? nothing,
  }));
  for (let level = 1; round.length > 1; level++) {
    const contenders = round;
    round = Array.from({ length: Math.ceil(contenders.length / 2) }, (_, pair): Contender => {
      const [lower, upper] = contenders.slice(2 * pair, 2 * pair + 2);
      if (upper === undefined) return { ...lower, index: lower.index.extend(level) };
      return contest(m, `${name}_${level}_${pair}`, lower, upper);
    });
  }
  return { found: round[0].priority.any(), ...round[0] };
}

/** At least two of the conditions hold. */
export function several(conditions: readonly Bool[]): Bool {
  const count = (part: readonly Bool[]): { one: Bool; two: Bool } => {
    if (part.length <= 1) return { one: part.at(0) ?? Bool.zero, two: Bool.zero };
    const [low, high] = [part.slice(0, part.length >> 1), part.slice(part.length >> 1)].map(count);
    return { one: low.one.or(high.one), two: low.two.or(high.two, low.one.and(high.one)) };
  };
  return count(conditions).two;
}
