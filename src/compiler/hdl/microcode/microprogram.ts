/** Assembles a state machine into the two tables that a sequencer runs, and lists them for people. */
import { guardName, type FsmRecord } from '../fsm.ts';
import type { Node } from '../node.ts';
import { controlBitsFor, distinctName, type Operation } from './operations.ts';

export interface Condition {
  readonly name: string;
  readonly node: Node;
}

/** A word of the control store. There is one for each state. */
export interface Word {
  readonly state: string;
  /** Indexes into `during`. */
  readonly controls: readonly number[];
  /** Indexes into `conditions`, the most urgent first. */
  readonly tests: readonly number[];
  /** Where its branches start in the dispatch table: one for each test, then one for when none holds. */
  readonly dispatch: number;
}

/** An entry of the dispatch table. */
export interface Jump {
  /** Indexes into `leaving`. */
  readonly controls: readonly number[];
  /** An address in the control store. */
  readonly next: number;
  /** The conditions that decide whether it is taken: its own test and those before it. */
  readonly decidedBy: readonly number[];
}

export interface Microprogram {
  readonly conditions: readonly Condition[];
  readonly during: readonly Operation[];
  readonly leaving: readonly Operation[];
  readonly words: readonly Word[];
  readonly jumps: readonly Jump[];
}

/** Conditions are the same if they are one node, or the inverse of one. */
function conditionFor(node: Node, conditions: Condition[]): number {
  const known = conditions.findIndex(
    ({ node: other }) =>
      other === node || (other.op === 'not' && node.op === 'not' && other.args[0] === node.args[0]),
  );
  if (known >= 0) return known;
  return conditions.push({ name: distinctName(guardName(node).replace(' ', '_'), conditions), node }) - 1;
}

export function assemble({ states }: FsmRecord<string>): Microprogram {
  const conditions: Condition[] = [];
  const during: Operation[] = [];
  const leaving: Operation[] = [];
  const jumps: Jump[] = [];
  const addresses = new Map(states.map(({ name }, address) => [name, address]));
  const words = states.map((state): Word => {
    const tests = state.exits.flatMap(({ guard }) => (guard ? [conditionFor(guard, conditions)] : []));
    const dispatch = jumps.length;
    const stay = tests.length === state.exits.length ? [{ effects: [], to: state.name }] : [];
    [...state.exits, ...stay].forEach(({ effects, to }, branch) =>
      jumps.push({
        controls: controlBitsFor(effects, leaving),
        next: addresses.get(to) ?? 0,
        decidedBy: tests.slice(0, branch + 1),
      }),
    );
    return { state: state.name, controls: controlBitsFor(state.during, during), tests, dispatch };
  });
  return { conditions, during, leaving, words, jumps };
}

function clause(verb: string, chosen: readonly number[], among: readonly { name: string }[]): string[] {
  return chosen.length === 0 ? [] : [`${verb} ${chosen.map((index) => among[index].name).join(', ')}`];
}

/** A line for each word of the control store. */
export function listWords({ words, during, conditions }: Microprogram): string[] {
  return words.map(({ state, controls, tests, dispatch }) => {
    const clauses = [...clause('do', controls, during), ...clause('test', tests, conditions)];
    return `${state}: ${[...clauses, `dispatch from ${dispatch}`].join('; ')}`;
  });
}

/** A line for each entry of the dispatch table. */
export function listJumps({ words, jumps, leaving, conditions }: Microprogram): string[] {
  return words.flatMap(({ state, tests, dispatch }) =>
    [...tests.map((test) => `if ${conditions[test].name}`), 'otherwise'].map((when, branch) => {
      const { controls, next } = jumps[dispatch + branch];
      const clauses = [...clause('do', controls, leaving), `go to ${words[next].state}`];
      return `${state}, ${when}: ${clauses.join('; ')}`;
    }),
  );
}
