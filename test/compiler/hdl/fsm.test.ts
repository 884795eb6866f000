import { expect, test } from 'vitest';
import { Bool, defineModule, elaborate, UInt, type ModuleBuilder } from '../../../src/compiler/hdl/index.ts';
import type { ValuesOf } from '../../../src/compiler/hdl/struct.ts';
import { running } from '../../support/simulators.ts';

const inputs = { start: Bool, cancel: Bool };
const outputs = { busy: Bool, finished: Bool, phase: UInt(2) };

function body(m: ModuleBuilder, io: ValuesOf<typeof inputs & typeof outputs>) {
  const count = m.reg('count', UInt(2));
  const { finish } = m.strobes('finish');
  io.phase.set(0);
  const state = m.fsm('state', {
    idle: { exits: [{ if: io.start, do: () => count.set(0), goto: 'counting' }] },
    counting: {
      doc: 'Three cycles.',
      during: [() => count.set(count.add(1)), () => io.phase.set(1)],
      exits: [
        { if: io.cancel, goto: 'idle' },
        { if: count.eq(2), do: [finish, () => io.phase.set(2)], goto: 'resting' },
      ],
    },
    resting: { exits: [{ goto: 'idle' }] },
  });
  io.busy.set(state.isNot('idle'));
  io.finished.set(finish);
}

test("a machine waits, acts during a state, and lets an exit's action override that", async () => {
  const sim = await running({ inputs, outputs, body });
  sim.step(2);
  sim.poke({ start: true });
  const trace = Array.from({ length: 6 }, () => {
    const cycle = [sim.peek('busy'), sim.peek('finished'), sim.peek('phase')].map(Number).join('');
    sim.step();
    return cycle;
  });
  expect(trace).toEqual(['000', '101', '101', '112', '100', '000']);
});

test('the first exit that holds wins, and a reset returns to the first state', async () => {
  const sim = await running({ inputs, outputs, body });
  sim.poke({ start: true });
  expect(sim.stepUntil({ finished: true })).toBe(3);
  sim.poke({ cancel: true });
  sim.expect({ finished: false, phase: 1 });
  sim.step();
  sim.expect({ busy: false });
  sim.poke({ cancel: false });
  sim.step();
  sim.expect({ busy: true });
  sim.reset();
  sim.expect({ busy: false });
});

test('the netlist keeps its states and transitions', () => {
  const [machine] = elaborate(defineModule('top', { inputs, outputs, body })).modules[0].stateMachines!;
  expect(machine.states).toEqual([
    { name: 'idle' },
    { name: 'counting', doc: 'Three cycles.' },
    { name: 'resting' },
  ]);
  expect(machine.transitions.map(({ from, to, guard, signal }) => [from, to, guard, signal])).toEqual([
    ['idle', 'counting', 'start', 'state_idle_if_start'],
    ['counting', 'idle', 'cancel', 'state_counting_if_cancel'],
    ['counting', 'resting', 'condition', 'state_counting_to_resting'],
    ['resting', 'idle', null, 'state_resting_otherwise'],
  ]);
});
