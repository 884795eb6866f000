/** A state machine as a sequencer, whose control bits drive the machine's actions. */
import { boolOf, conditionNode, type Bool } from '../bool.ts';
import type { ModuleBuilder } from '../builder.ts';
import { Enum } from '../enum.ts';
import { exitWire, stateWire, type Fsm, type FsmRecord } from '../fsm.ts';
import type { Scope } from '../scope.ts';
import { assemble } from './microprogram.ts';
import type { Operation } from './operations.ts';
import { sequencer } from './sequencer.ts';

export function lowerToMicrocode<Name extends string>(
  m: ModuleBuilder,
  scope: Scope,
  fsm: FsmRecord<Name>,
): Fsm<Name> {
  const program = assemble(fsm);
  const Address = Enum<string>(
    fsm.name,
    fsm.states.map(({ name }) => name),
  );
  const ports = m.instance(`${fsm.name}Sequencer`, sequencer(fsm.name, Address, program, scope.branching));
  for (const { name, node } of program.conditions) ports[`if_${name}`].set(boolOf(node));

  // Only tools read these wires.
  const current = m.wire(fsm.name, ports.pc);
  for (const state of fsm.states) {
    const here = m.wire(stateWire(fsm, state), current.is(state.name), state.doc);
    state.exits.forEach((_, index) => m.wire(exitWire(fsm, state, index), here.and(ports.branch.eq(index))));
  }

  // The bits that one word raises never assign the same signal, so for each signal they are exclusive.
  const drive = (operations: readonly Operation[], bitFor: (name: string) => Bool): void => {
    const arms = operations.map(({ name, block }) => ({ condition: conditionNode(bitFor(name)), block }));
    scope.add({ arms, exclusive: true });
  };
  drive(program.during, (name) => ports[`during_${name}`]);
  drive(program.leaving, (name) => ports[`do_${name}`]);
  return current;
}
