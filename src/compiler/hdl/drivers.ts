/** Turns a module's conditional assignments into one driving expression for each signal. */
import {
  concat,
  constant,
  expression,
  sameNode,
  select,
  slice,
  word,
  type Node,
  type Signal,
} from './node.ts';
import type { Assignment, Block, Branch, Scope } from './scope.ts';
import { describeLocation, type Site } from './site.ts';
import { inPieces, piecesIn } from './slices.ts';

interface Driver {
  /** Undefined while some path leaves the signal unassigned. */
  readonly value: Node | undefined;
  /** Of the latest assignment. */
  readonly site: Site;
}

type Drivers = Map<Signal, Driver>;
type Earlier = (signal: Signal) => Node | undefined;

interface Choice {
  condition: Node | null;
  readonly value: Node | undefined;
}

function resolveBlock(scope: Scope, block: Block, outer: Earlier): Drivers {
  const drivers: Drivers = new Map();
  const earlier: Earlier = (signal) => (drivers.has(signal) ? drivers.get(signal)?.value : outer(signal));
  for (const statement of block) {
    if ('target' in statement) {
      checkSoleDriver(scope, statement, drivers.get(statement.target));
      drivers.set(statement.target, statement);
    } else {
      for (const [signal, driver] of resolveBranch(scope, statement, earlier)) drivers.set(signal, driver);
    }
  }
  return drivers;
}

function checkSoleDriver(scope: Scope, { target, site }: Assignment, overridden: Driver | undefined): void {
  if (overridden === undefined) return;
  scope.report({
    signal: target.name,
    message: `two drivers: this assignment always overrides the one at ${describeLocation(overridden.site.location)}`,
    fix: 'remove one, or put the default first and the other in a when().',
    site,
  });
}

function resolveBranch(scope: Scope, branch: Branch, earlier: Earlier): Drivers {
  const arms = branch.arms.map(({ condition, block }) => ({
    condition,
    drivers: resolveBlock(scope, block, earlier),
  }));
  const result: Drivers = new Map();
  for (const [signal, { site }] of new Map(arms.flatMap(({ drivers }) => [...drivers]))) {
    const before = earlier(signal);
    const choices = arms
      .filter(({ drivers }) => !branch.exclusive || drivers.has(signal))
      .map(({ condition, drivers }) => ({
        condition,
        value: drivers.has(signal) ? drivers.get(signal)?.value : before,
      }));
    const merged = branch.exclusive ? mergeEqual(choices) : choices;
    result.set(signal, { value: merged.reduceRight((rest, arm) => choose(signal, arm, rest), before), site });
  }
  return result;
}

/** Exclusive arms that give the same value share one mux input. */
function mergeEqual(choices: readonly Choice[]): Choice[] {
  const merged: Choice[] = [];
  for (const { condition, value } of choices) {
    const twin = merged.find((other) => value && other.value && sameNode(value, other.value));
    if (twin?.condition && condition) twin.condition = word('or', twin.condition, condition);
    else merged.push({ condition, value });
  }
  return merged;
}

function choose(signal: Signal, { condition, value }: Choice, rest: Node | undefined): Node | undefined {
  if (condition === null) return value;
  if (condition.op === 'const') return condition.value === 1n ? value : rest;
  if (value === undefined || rest === undefined) return undefined;
  return signal.role === 'register' ? registerMux(condition, value, rest) : select(condition, value, rest);
}

/** Stays a mux even on one bit, so that the Verilog reads as `if` and synthesis sees the enable. */
export function registerMux(condition: Node, value: Node, rest: Node): Node {
  return sameNode(value, rest) ? value : expression({ op: 'mux' }, value.width, [condition, value, rest]);
}

function reportUndriven(scope: Scope, signal: Signal, partial: Driver | undefined): void {
  const [message, fix] =
    partial === undefined
      ? ['no driver', 'assign it with set(), or remove it.']
      : ['some path leaves it with no assignment', 'set a default before the when(), or add an otherwise().'];
  scope.report({ signal: signal.name, message, fix, site: partial?.site ?? signal.site });
}

/** The first of the outermost assignments to any of these signals. */
export function firstAssignment(block: Block, names: ReadonlySet<string>): Assignment | undefined {
  const blocks = [block];
  for (const statements of blocks) {
    for (const statement of statements) {
      if ('arms' in statement) statement.arms.forEach((arm) => blocks.push(arm.block));
      else if (names.has(statement.target.name)) return statement;
    }
  }
  return undefined;
}

/** The driver of every wire, and the next value of every register, before reset. */
export function resolveDrivers(scope: Scope): Map<Signal, Node> {
  const pieces = piecesIn(scope.statements);
  const before = (signal: Signal): Node | undefined =>
    signal.role === 'register' ? signal : (signal.definition ?? signal.fallback);
  const piecesBefore = new Map<Signal, Node>();
  for (const [whole, parts] of pieces) {
    const node = before(whole);
    for (const { low, signal } of parts) if (node) piecesBefore.set(signal, slice(node, low, signal.width));
  }
  const unassigned: Earlier = (signal) => piecesBefore.get(signal) ?? before(signal);
  const drivers = resolveBlock(scope, inPieces(scope.statements, pieces), unassigned);
  const driverOf = (signal: Signal, whole: Signal): Node => {
    const driver = drivers.get(signal);
    const value = driver?.value ?? (signal.role === 'wire' ? unassigned(signal) : undefined);
    if (value === undefined && !scope.excused.has(whole)) reportUndriven(scope, signal, driver);
    return value ?? constant(0n, signal.width);
  };
  const result = new Map<Signal, Node>();
  for (const whole of scope.signals) {
    if (whole.role !== 'wire' && whole.role !== 'register') continue;
    const parts = pieces.get(whole)?.map(({ signal }) => driverOf(signal, whole));
    result.set(whole, parts ? concat(parts) : driverOf(whole, whole));
  }
  return result;
}
