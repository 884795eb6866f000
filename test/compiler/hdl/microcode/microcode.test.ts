import { expect, test } from 'vitest';
import { Bool, defineModule, elaborate, microcoded } from '../../../../src/compiler/hdl/index.ts';
import type { Netlist } from '../../../../src/compiler/hdl/netlist.ts';
import { compileNetlist } from '../../../../src/compiler/simulator/compile.ts';
import { Simulator } from '../../../../src/compiler/simulator/simulator.ts';
import { emitVerilog } from '../../../../src/compiler/verilog/emit.ts';
import { Random } from '../../../../src/machine/chess/random.ts';
import { lint } from '../../../support/lint.ts';
import { relay, textOf } from '../../../support/problems.ts';
import { needs } from '../../../support/programs.ts';
import { randomMachine } from './randomMachine.ts';

const machineOf = ({ modules }: Netlist) => modules.at(-1)!.stateMachines![0];
const SEQUENCER = 'cassius_state_sequencer.v';

/** The outputs, the state and every transition's wire in each cycle, under seeded inputs and resets. */
async function historyOf(netlist: Netlist, seed: number) {
  const { states, transitions } = machineOf(netlist);
  const watched = [
    'seen',
    'state',
    ...states.map(({ name }) => `state_${name}`),
    ...transitions.map(({ signal }) => signal),
  ];
  const sim = await Simulator.load(compileNetlist(netlist, { observe: watched }));
  const random = new Random(seed);
  return Array.from({ length: 150 }, () => {
    sim.poke('flags', random.below(32));
    sim.poke('data', random.below(16));
    sim.poke('rst', random.oneIn(25));
    const values = watched.map((path) => sim.peek(path)).join();
    sim.step();
    return values;
  });
}

async function expectSameAsWired(seed: number, feedsBack: boolean) {
  const machine = randomMachine(seed, feedsBack);
  const [wired, coded] = [elaborate(machine), elaborate(microcoded(machine))];
  expect({ ...machineOf(coded), source: 0 }).toEqual({ ...machineOf(wired), source: 0 });
  expect(await historyOf(coded, seed), `seed ${seed}`).toEqual(await historyOf(wired, seed));
  return coded;
}

const hasSecondEncoder = ({ modules }: Netlist) => modules[0].cells.some(({ name }) => name === 'first2');

test('a random machine does in every cycle what its wired form does', async () => {
  for (let seed = 0; seed < 25; seed++)
    expect(hasSecondEncoder(await expectSameAsWired(seed, false))).toBe(false);
});

test('so does one whose conditions read what its exits raise', async () => {
  let withSecondEncoder = 0;
  for (let seed = 100; seed < 150; seed++) {
    const wiresLoop = textOf(() => elaborate(randomMachine(seed, true))).length > 0;
    if (!wiresLoop && hasSecondEncoder(await expectSameAsWired(seed, true))) withSecondEncoder++;
  }
  expect(withSecondEncoder).toBeGreaterThanOrEqual(4);
});

test('a loop that the wires have too is still refused', () => {
  const circular = defineModule('circular', {
    inputs: {},
    outputs: {},
    body(m) {
      const { leaves } = m.strobes('leaves');
      m.fsm('state', { only: { exits: [{ if: leaves, do: leaves, goto: 'only' }] } });
    },
  });
  expect(() => elaborate(microcoded(circular))).toThrow(/combinational loop: .* -> leaves -> /);
});

const handshake = defineModule('handshake', {
  inputs: { asks: Bool, granted: Bool },
  outputs: { requests: Bool, works: Bool },
  body(m, { asks, granted, requests, works }) {
    requests.set(false);
    works.set(false);
    m.fsm('state', {
      idle: { exits: [{ if: asks, do: requests, goto: 'busy' }] },
      busy: { during: works, exits: [{ if: granted.not(), goto: 'idle' }] },
    });
  },
});

const loopedBack = defineModule('top', {
  inputs: { asks: Bool },
  outputs: { works: Bool },
  body(m, io) {
    const child = m.instance('child', microcoded(handshake), { asks: io.asks });
    child.granted.set(child.requests);
    io.works.set(child.works);
  },
});

async function workOf(netlist: Netlist) {
  const sim = await Simulator.load(compileNetlist(netlist));
  sim.poke('asks', 1);
  return Array.from({ length: 4 }, () => {
    sim.step();
    return sim.peek('works');
  }).join('');
}

test('an action may reach a condition through the parent', async () => {
  expect(await workOf(elaborate(loopedBack))).toBe('1010');
});

test('the tables alone decide what the machine does', async () => {
  const { top, modules } = elaborate(microcoded(handshake));
  const patched = (table: string, address: number, change: (word: bigint) => bigint) => {
    const memories = modules[0].memories.map((memory) => ({
      ...memory,
      contents: memory.contents.map((word, at) =>
        memory.name === table && at === address ? change(word) : word,
      ),
    }));
    return workOf({ top, modules: [{ ...modules[0], memories }, modules[1]] });
  };
  expect(await workOf({ top, modules })).toBe('1010');
  expect(await patched('controlStore', 0, (word) => word | 1n), 'idle works too').toBe('1111');
  expect(await patched('controlStore', 1, (word) => word ^ 0b01_000n), 'busy tests nothing true').toBe(
    '1111',
  );
  expect(await patched('controlStore', 0, (word) => word | 0b01_0n), 'idle takes its other branch').toBe(
    '0000',
  );
  expect(await patched('dispatchTable', 2, (word) => word | 1n), 'busy goes to busy').toBe('1111');
});

test('the Verilog lists the microprogram', () => {
  const text = emitVerilog(elaborate(microcoded(handshake))).files[SEQUENCER];
  expect(
    [...text.matchAll(/\/\/ (.*)\n *(\w+\[\d\]) =/g)].map(([, line, word]) => `${word} ${line}`),
  ).toEqual([
    'controlStore[0] idle: test asks; dispatch from 0',
    'controlStore[1] busy: do works; test not_granted; dispatch from 2',
    'dispatchTable[0] idle, if asks: do requests; go to busy',
    'dispatchTable[1] idle, otherwise: go to idle',
    'dispatchTable[2] busy, if not_granted: go to idle',
    'dispatchTable[3] busy, otherwise: go to busy',
  ]);
});

test('Verilator has nothing to say about a sequencer, however small', async (context) => {
  needs(context, 'verilator');
  const still = defineModule('still', {
    inputs: {},
    outputs: { rests: Bool },
    body: (m, io) => io.rests.set(m.fsm('state', { only: { exits: [] } }).is('only')),
  });
  for (const top of [microcoded(still), microcoded(randomMachine(3, false)), loopedBack]) {
    expect(await lint(emitVerilog(elaborate(top)))).toBe('');
  }
});

test('a module with no state machine is refused', () => {
  expect(() => elaborate(microcoded(relay))).toThrow(/relay: this module has no state machine to microcode/);
});
