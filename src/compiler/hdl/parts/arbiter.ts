import { any, Bool } from '../bool.ts';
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

/**
 * The greater of two numbers, settled from the top bit down. A bit waits for no lower one, so the next comparator
 * can start before this one has finished, and a tree costs about one gate delay a level in place of three.
 */
function greater(lower: UInt, upper: UInt): { value: UInt; isUpper: Bool } {
  let [lowerLeads, upperLeads] = [Bool.of(false), Bool.of(false)];
  const bits: Bool[] = [];
  for (let place = lower.width - 1; place >= 0; place--) {
    const [ofLower, ofUpper] = [lower.bit(place).unless(upperLeads), upper.bit(place).unless(lowerLeads)];
    bits.unshift(ofLower.or(ofUpper));
    lowerLeads = lowerLeads.or(ofLower.unless(upper.bit(place)));
    upperLeads = upperLeads.or(ofUpper.unless(lower.bit(place)));
  }
  return { value: pack(bits).asUInt(), isUpper: upperLeads };
}

function contest(m: ModuleBuilder, label: string, lower: Contender, upper: Contender): Contender {
  const { value, isUpper } = greater(lower.priority, upper.priority);
  const upperWins = m.wire(`${label}_upper`, isUpper);
  const winning = <V extends Value>(a: V, b: V): V => mux<V>(upperWins, a, b as Like<V>);
  return {
    priority: m.wire(`${label}_priority`, value),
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
  // Each round folds four quarters into one, and notes where two that hold have met.
  const meetings: Bool[] = [];
  for (let round = pack(conditions); round.width > 1;) {
    const quarter = Math.ceil(round.width / 4);
    const padded = round.extend(4 * quarter);
    const [a, b, c, d] = [0, 1, 2, 3].map((part) => padded.slice(part * quarter, quarter));
    const [first, second] = [a.or(b), c.or(d)];
    meetings.push(a.and(b).or(c.and(d)).or(first.and(second)).any());
    round = first.or(second).asBits();
  }
  return any(meetings);
}
