import { any, Bool } from '../bool.ts';
import type { ModuleBuilder } from '../builder.ts';
import { defineModule, type ModuleDefinition } from '../module.ts';
import { bitsFor } from '../node.ts';
import { UInt } from '../numbers.ts';
import { mux, pack } from '../operators.ts';
import { abandon } from '../scope.ts';
import { assign, type Like, type Shape, shapeOf, type Value } from '../shape.ts';
import { Struct } from '../struct.ts';
import { Vec } from '../vec.ts';

/** An arbiter's winner. With none, the index is 0 and the payload is the first. */
export interface Grant<Payload> {
  /** Some priority is above zero. */
  readonly found: Bool;
  readonly index: UInt;
  readonly priority: UInt;
  readonly payload: Payload;
}

type Comparator = ModuleDefinition<
  Record<'lower' | 'upper', Shape<UInt>>,
  { greater: Shape<UInt>; upperWins: typeof Bool }
>;
type ComparatorTree = ModuleDefinition<
  { ranks: Shape<Vec<UInt>>; payloads: Shape<Vec<Value>> },
  { winner: Shape<Struct<{ rank: Shape<UInt>; index: Shape<UInt>; payload: Shape }>> }
>;

/**
 * The greater of two numbers, settled from the top bit down. A bit waits for no lower one, so the next comparator
 * can start before this one has finished, and a tree costs about one gate delay a level in place of three.
 */
function comparator(Rank: Shape<UInt>): Comparator {
  return defineModule('comparator', {
    doc: `The greater of two numbers, settled from the top bit down, so that the next comparator can start on the top
      bit at once. A number that has fallen behind at a higher bit no longer counts.`,
    inputs: { lower: Rank, upper: Rank },
    outputs: { greater: Rank, upperWins: Bool },
    portDocs: { upperWins: 'A tie goes to the lower.' },
    body(m, { lower, upper, greater, upperWins }) {
      let [lowerLeads, upperLeads] = [Bool.of(false), Bool.of(false)];
      for (let place = Rank.width - 1; place >= 0; place--) {
        const [ofLower, ofUpper] = [lower.bit(place).unless(upperLeads), upper.bit(place).unless(lowerLeads)];
        greater.bit(place).set(ofLower.or(ofUpper));
        if (place > 0)
          lowerLeads = m.wire(`lowerLeadsAtBit${place}`, lowerLeads.or(ofLower.unless(upper.bit(place))));
        upperLeads = m.wire(`upperLeadsAtBit${place}`, upperLeads.or(ofUpper.unless(lower.bit(place))));
      }
      upperWins.set(upperLeads);
    },
  });
}

function comparatorTree(count: number, Rank: Shape<UInt>, Payload: Shape): ComparatorTree {
  return defineModule('comparator_tree', {
    doc: `Finds the highest of ${count} ranks, and the lowest index among equals.`,
    inputs: { ranks: Vec(count, Rank), payloads: Vec(count, Payload) },
    outputs: { winner: Struct({ rank: Rank, index: UInt(bitsFor(count - 1)), payload: Payload }) },
    body(m, io) {
      const root = m.tree('node', count, {
        leaf: (index) => ({ rank: io.ranks.at(index), index, payload: io.payloads.at(index) }),
        branch(lower, upper) {
          const { greater, upperWins } = m.instance('contest', comparator(Rank), {
            lower: lower.rank,
            upper: upper.rank,
          });
          const winning = <V extends Value>(a: V, b: V): Like<V> =>
            mux<V>(upperWins, a, b as Like<V>) as Like<V>;
          return {
            rank: greater,
            index: winning(upper.index, lower.index),
            payload: winning(upper.payload, lower.payload),
          };
        },
      });
      assign(io.winner, root);
    },
  });
}

/**
 * A tree of comparators that finds the highest priority, and the lowest index among equals. Zero means "not
 * asking". The winner's payload comes with it. It is the instance `<name>_tree`.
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
  payloads: readonly Value[] = priorities.map(() => UInt(0).zero),
): Grant<unknown> {
  if (priorities.length === 0 || payloads.length !== priorities.length) {
    const message = 'an arbiter needs at least one priority, and a payload for each or for none';
    abandon({ signal: name, message, fix: 'check the lengths of its arrays.' });
  }
  const [Rank, Payload] = [shapeOf(priorities[0]), shapeOf(payloads[0])];
  const tree = m.instance(`${name}_tree`, comparatorTree(priorities.length, Rank, Payload));
  tree.ranks.set(priorities.map((priority) => Rank.of(priority)));
  assign(tree.payloads, payloads);
  const { rank, index, payload } = tree.winner;
  return { found: rank.any(), index, priority: rank, payload };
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
