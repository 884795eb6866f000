/** Keeps a body's `when`s and state machines as the source has them, for the Verilog writer. */
import type { Net, Statement, StateTable, Wording } from './netlist.ts';
import { constantValue, type Node, type Signal } from './node.ts';
import type { Block, Branch, Scope, StateTableRecord } from './scope.ts';

type NetOf = (node: Node) => Net;

/** The arms that can apply. One that always does has no condition, and is the last. */
function liveArms({ arms }: Branch): Branch['arms'] {
  const valueOf = (condition: Node | null): bigint | undefined => (condition ? constantValue(condition) : 1n);
  const possible = arms.filter(({ condition }) => valueOf(condition) !== 0n);
  const certain = possible.findIndex(({ condition }) => valueOf(condition) === 1n);
  return certain < 0 ? possible : [...possible.slice(0, certain), { ...possible[certain], condition: null }];
}

/** With each choice that is no choice replaced by its one arm. */
function settled(block: Block): Block {
  return block.flatMap((statement): Block => {
    if (!('arms' in statement)) return [statement];
    const arms = liveArms(statement).map((arm) => ({ ...arm, block: settled(arm.block) }));
    return arms.at(0)?.condition === null ? arms[0].block : [{ ...statement, arms }];
  });
}

function setInNestedWhens(block: Block, depth: number = 0): Signal[] {
  return block.flatMap((statement) => {
    if ('arms' in statement) return statement.arms.flatMap((arm) => setInNestedWhens(arm.block, depth + 1));
    return depth > 1 ? statement.target : [];
  });
}

function statementsOf(block: Block, isWanted: (target: Signal) => boolean, netOf: NetOf): Statement[] {
  return block.flatMap((statement): Statement[] => {
    if (!('arms' in statement)) {
      const { target, low = 0, value } = statement;
      return isWanted(target) ? [{ target: netOf(target), low, value: netOf(value) }] : [];
    }
    const bodies = statement.arms.map((arm) => statementsOf(arm.block, isWanted, netOf));
    const arms = statement.arms
      .slice(0, bodies.findLastIndex(({ length }) => length > 0) + 1)
      .map(({ condition }, index) => ({ condition, statements: bodies[index] }))
      .filter(({ statements }) => !statement.exclusive || statements.length > 0)
      .map(({ condition, statements }) => ({ condition: condition && netOf(condition), statements }));
    return arms.length === 0 ? [] : [{ arms, exclusive: statement.exclusive }];
  });
}

function stateTableOf({ register, states }: StateTableRecord, netOf: NetOf): StateTable {
  return {
    register: netOf(register),
    states: states.map(({ state, doc, exits }) => ({
      state: netOf(state),
      doc,
      exits: exits.map(({ guard, taken, to }) => ({
        guard: guard && netOf(guard),
        taken: netOf(taken),
        to: netOf(to),
      })),
    })),
  };
}

export function wordingOf(scope: Scope, reset: Node, netOf: NetOf): Omit<Wording, 'firstOwnCell'> {
  const block = settled(scope.statements);
  // In a loop, a condition may be constant in each copy, and a process that reads no signal never runs.
  const nested = scope.outer ? [] : setInNestedWhens(block);
  const wires = new Set(
    nested.filter(({ role, inline, isImplied }) => role === 'wire' && !inline && !isImplied),
  );
  const assignEach = (
    signals: Iterable<Signal>,
    valueOf: (signal: Signal) => Node | undefined,
  ): Statement[] =>
    [...signals].flatMap((signal) => {
      const value = valueOf(signal);
      return value ? { target: netOf(signal), low: 0, value: netOf(value) } : [];
    });
  const resets = assignEach(scope.signals, ({ resetValue }) => resetValue);
  const running = statementsOf(block, ({ resetValue }) => resetValue !== undefined, netOf);
  const isOther = (target: Signal): boolean =>
    target.role === 'register' ? target.resetValue === undefined : wires.has(target);
  const orReset = (): Statement => ({
    arms: [
      { condition: netOf(reset), statements: resets },
      { condition: null, statements: running },
    ],
  });
  return {
    statements: [
      ...(resets.length > 0 ? [orReset()] : []),
      ...assignEach(wires, ({ fallback }) => fallback),
      ...statementsOf(block, isOther, netOf),
    ],
    stateTables: scope.stateTables.map((table) => stateTableOf(table, netOf)),
    constants: scope.constants,
  };
}
