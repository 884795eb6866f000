/** State machines. One is first recorded as data (states, guards, actions), and only then wired. */
import { Bool, boolOf, conditionNode } from './bool.ts';
import type { ModuleBuilder } from './builder.ts';
import { Enum } from './enum.ts';
import type { Transition } from './netlist.ts';
import type { Node } from './node.ts';
import type { Block, Branch, Scope } from './scope.ts';
import { Site } from './site.ts';

/** Assignments to make, or wires to raise. */
export type Action = (() => void) | Bool | readonly Action[];

export interface Exit<Name extends string> {
  /** Always, if missing. A named wire gives its name to diagrams and coverage. */
  readonly if?: Bool;
  readonly do?: Action;
  readonly goto: Name;
}

export interface State<Name extends string> {
  readonly doc?: string;
  /** Happens in every cycle spent in the state. An exit's action overrides it. */
  readonly during?: Action;
  /** The first whose condition holds is taken. With none, the machine stays. */
  readonly exits: readonly Exit<Name>[];
}

export type States<Name extends string> = Readonly<Record<Name, State<NoInfer<Name>>>>;

/** The current state. */
export type Fsm<Name extends string> = Pick<Enum<Name>, 'is' | 'isNot'>;

interface StateRecord<Name extends string> {
  readonly name: Name;
  readonly doc: string | undefined;
  readonly during: Block;
  readonly exits: readonly { readonly guard: Node | null; readonly block: Block; readonly to: Name }[];
}

export interface FsmRecord<Name extends string> {
  readonly name: string;
  readonly states: readonly StateRecord<Name>[];
  readonly site: Site;
}

function perform(action: Action | undefined): void {
  if (action === undefined) return;
  if (typeof action === 'function') action();
  else if ('set' in action) action.set(true);
  else action.forEach(perform);
}

export function describeFsm<Name extends string>(
  scope: Scope,
  name: string,
  states: States<Name>,
): FsmRecord<Name> {
  const records = (Object.keys(states) as Name[]).map((state) => ({
    name: state,
    doc: states[state].doc,
    during: scope.record(() => perform(states[state].during)),
    exits: states[state].exits.map((exit) => ({
      guard: exit.if === undefined ? null : conditionNode(exit.if),
      block: scope.record(() => perform(exit.do)),
      to: exit.goto,
    })),
  }));
  const fsm = { name, states: records, site: new Site() };
  checkReachability(scope, fsm);
  return fsm;
}

function checkReachability(scope: Scope, { name, states, site }: FsmRecord<string>): void {
  const complain = (message: string, fix: string): void => scope.report({ signal: name, message, fix, site });
  const reached = new Set(states.slice(0, 1));
  for (const state of reached) {
    const lastResort = state.exits.findIndex(({ guard }) => guard === null);
    if (lastResort >= 0 && lastResort < state.exits.length - 1) {
      complain(`state "${state.name}" has an exit after one with no condition`, 'put that one last.');
    }
    for (const { to } of state.exits) {
      const target = states.find((other) => other.name === to);
      if (target !== undefined) reached.add(target);
    }
  }
  for (const state of states.filter((other) => !reached.has(other))) {
    complain(`state "${state.name}" is unreachable`, 'add an exit that leads to it, or remove it.');
  }
}

function guardName(guard: Node): string {
  if (guard.op === 'signal') return guard.name;
  return guard.op === 'not' && guard.args[0].op === 'signal' ? `not ${guard.args[0].name}` : 'condition';
}

/** After the guard where that has a name, so that adding an exit renames no other. */
function exitLabel({ exits }: StateRecord<string>, index: number): string {
  const labels = exits.map(({ guard, to }) => {
    if (guard === null) return 'otherwise';
    return guard.op === 'signal' ? `if_${guard.name}` : `to_${to}`;
  });
  const twins = labels.slice(0, index).filter((label) => label === labels[index]).length;
  return twins === 0 ? labels[index] : `${labels[index]}${twins + 1}`;
}

/** Wired logic: a state register, and a wire for each state and each transition. */
export function lowerFsm<Name extends string>(
  m: ModuleBuilder,
  scope: Scope,
  fsm: FsmRecord<Name>,
): Fsm<Name> {
  const names = fsm.states.map(({ name }) => name);
  const register = m.reg(fsm.name, Enum(fsm.name, names), { init: names[0] });
  const during: Branch = { arms: [], exclusive: true };
  const leaving: Branch = { arms: [], exclusive: true };
  const transitions: Transition[] = [];
  for (const state of fsm.states) {
    const here = m.wire(`${fsm.name}_${state.name}`, register.is(state.name), state.doc);
    let earlier = Bool.zero;
    during.arms.push({ condition: conditionNode(here), block: state.during });
    state.exits.forEach(({ guard, block, to }, index) => {
      const signal = `${fsm.name}_${state.name}_${exitLabel(state, index)}`;
      const wanted = guard === null ? Bool.of(true) : boolOf(guard);
      const taken = m.wire(signal, here.and(wanted).unless(earlier));
      const advance = scope.record(() => register.set(to));
      leaving.arms.push({ condition: conditionNode(taken), block: [...block, ...advance] });
      transitions.push({ from: state.name, to, guard: guard && guardName(guard), signal });
      earlier = earlier.or(wanted);
    });
  }
  scope.add(during);
  scope.add(leaving);
  const states = fsm.states.map(({ name, doc }) => ({ name, doc }));
  scope.stateMachines.push({ name: fsm.name, states, transitions, source: fsm.site.location });
  return register;
}
