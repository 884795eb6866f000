/** State machines. One is first recorded as data (states, guards, actions), and only then wired or microcoded. */
import { Bool, boolOf, conditionNode } from './bool.ts';
import type { ModuleBuilder } from './builder.ts';
import { Enum } from './enum.ts';
import { isIdentifier } from './names.ts';
import type { StateMachine } from './netlist.ts';
import type { Node } from './node.ts';
import { nodeOf } from './scalar.ts';
import { abandon, Abandoned, type Block, type Branch, type Scope } from './scope.ts';
import { describeInput } from './shape.ts';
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

/** The statements of each function or wire in an action. */
export type Effects = readonly Block[];

export interface StateRecord<Name extends string> {
  readonly name: Name;
  readonly doc: string | undefined;
  readonly during: Effects;
  readonly exits: readonly { readonly guard: Node | null; readonly effects: Effects; readonly to: Name }[];
}

export interface FsmRecord<Name extends string> {
  readonly name: string;
  readonly states: readonly StateRecord<Name>[];
  readonly site: Site;
}

function effectsOf(scope: Scope, action: Action | undefined): Effects {
  if (action === undefined) return [];
  if (typeof action === 'function') return [scope.record(action)];
  if ('set' in action) return [scope.record(() => action.set(true))];
  return action.flatMap((part) => effectsOf(scope, part));
}

function checkKeys(signal: string, what: string, given: object, known: readonly string[]): void {
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray !== undefined)
    abandon({ signal, message: `${what} has the key "${stray}"`, fix: `use ${known.join(', ')}.` });
}

/** Types catch these too, but tsx and vitest run code without checking its types. */
function checkDescription(signal: string, states: States<string>): void {
  const names = Object.keys(states);
  if (names.length === 0) abandon({ signal, message: 'this machine has no states', fix: 'give it one.' });
  for (const [name, state] of Object.entries(states)) {
    if (!isIdentifier(name)) {
      const fix = 'use letters, digits and underscores, with no digit first.';
      abandon({ signal, message: `"${name}" cannot be a state's name`, fix });
    }
    checkKeys(signal, `state "${name}"`, state, ['doc', 'during', 'exits']);
    for (const exit of state.exits)
      checkKeys(signal, `an exit of state "${name}"`, exit, ['if', 'do', 'goto']);
  }
}

export function describeFsm<Name extends string>(
  scope: Scope,
  name: string,
  states: States<Name>,
): FsmRecord<Name> {
  checkDescription(name, states);
  const records = (Object.keys(states) as Name[]).map((state) => ({
    name: state,
    doc: states[state].doc,
    during: effectsOf(scope, states[state].during),
    exits: states[state].exits.map((exit) => ({
      guard: 'if' in exit ? Bool.nodesOf(exit.if, name)[0] : null,
      effects: effectsOf(scope, exit.do),
      to: exit.goto,
    })),
  }));
  const fsm = { name, states: records, site: new Site() };
  checkExits(scope, fsm);
  checkReachability(scope, fsm);
  if (!scope.isFree(name, fsm.site)) throw new Abandoned();
  return fsm;
}

function checkExits(scope: Scope, { name: signal, states, site }: FsmRecord<string>): void {
  const names = new Set(states.map(({ name }) => name));
  const before = scope.problems.length;
  for (const { name, exits } of states) {
    for (const { to } of exits.filter((exit) => !names.has(exit.to))) {
      const message = `state "${name}" goes to ${describeInput(to)}, which is not a state`;
      scope.report({ signal, message, fix: `go to one of ${[...names].join(', ')}.`, site });
    }
  }
  if (scope.problems.length > before) throw new Abandoned();
  for (const { name } of states.filter(({ exits }) =>
    exits.slice(0, -1).some(({ guard }) => guard === null),
  )) {
    const message = `state "${name}" has an exit after one with no condition`;
    scope.report({ signal, message, fix: 'put that one last.', site });
  }
}

function checkReachability(scope: Scope, { name: signal, states, site }: FsmRecord<string>): void {
  const exitsOf = new Map(states.map(({ name, exits }) => [name, exits]));
  const reached = new Set([states[0].name]);
  for (const name of reached) for (const { to } of exitsOf.get(name) ?? []) reached.add(to);
  const lost = states.filter(({ name }) => !reached.has(name)).map(({ name }) => `"${name}"`);
  if (lost.length === 0) return;
  const message =
    lost.length === 1 ? `state ${lost[0]} is unreachable` : `states ${lost.join(', ')} are unreachable`;
  scope.report({ signal, message, fix: 'add an exit that leads there, or remove what is not needed.', site });
}

export function guardName(guard: Node): string {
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

/** Tools follow a machine by these wires, however it is built: one for each state, and one for each exit. */
export function stateWire(fsm: FsmRecord<string>, state: StateRecord<string>): string {
  return `${fsm.name}_${state.name}`;
}

export function exitWire(fsm: FsmRecord<string>, state: StateRecord<string>, index: number): string {
  return `${stateWire(fsm, state)}_${exitLabel(state, index)}`;
}

export function stateMachineOf(fsm: FsmRecord<string>): StateMachine {
  const states = fsm.states.map(({ name, doc }) => ({ name, doc }));
  const transitions = fsm.states.flatMap((state) =>
    state.exits.map(({ guard, to }, index) => ({
      from: state.name,
      to,
      guard: guard && guardName(guard),
      signal: exitWire(fsm, state, index),
    })),
  );
  return { name: fsm.name, states, transitions, source: fsm.site.location };
}

/** Wired logic: a state register, and a wire for each state and each transition. */
export function lowerToWires<Name extends string>(
  m: ModuleBuilder,
  scope: Scope,
  fsm: FsmRecord<Name>,
): Fsm<Name> {
  const names = fsm.states.map(({ name }) => name);
  const State = Enum(fsm.name, names);
  const register = m.reg(fsm.name, State, { init: names[0] });
  const during: Branch = { arms: [], exclusive: true };
  const leaving: Branch = { arms: [], exclusive: true };
  const codeOf = (name: Name): Node => State.nodesOf(name)[0];
  const states = fsm.states.map((state) => {
    const here = m.wire(stateWire(fsm, state), register.is(state.name), state.doc);
    const notEarlier: Bool[] = [];
    during.arms.push({ condition: conditionNode(here), block: state.during.flat() });
    const exits = state.exits.map(({ guard, effects, to }, index) => {
      const wanted = guard === null ? Bool.of(true) : boolOf(guard);
      const taken = m.wire(
        exitWire(fsm, state, index),
        notEarlier.reduce((all, next) => all.and(next), here.and(wanted)),
      );
      const advance = scope.record(() => register.set(to));
      leaving.arms.push({ condition: conditionNode(taken), block: [...effects.flat(), ...advance] });
      notEarlier.push(wanted.not());
      return { guard, taken: conditionNode(taken), to: codeOf(to) };
    });
    return { state: codeOf(state.name), doc: state.doc, exits };
  });
  scope.stateTables.push({ register: nodeOf(register), states });
  scope.add(during);
  scope.add(leaving);
  return register;
}
