import { expect, test } from 'vitest';
import { compileNetlist } from '../../../src/compiler/simulator/compile.ts';
import { Simulator } from '../../../src/compiler/simulator/simulator.ts';
import { Dice, Sketch } from '../../support/randomNetlist.ts';

/** Lamps in columns of eight; light travels up a column until a wall stops it. */
function lamps(columns: number) {
  const cell = new Sketch('cell');
  const [lamp, wall, below] = ['lamp', 'wall', 'below'].map((name) => cell.input(name, 1));
  cell.output('lit', cell.add('or', 1, [lamp, cell.add('and', 1, [below, cell.add('not', 1, [wall])])]));
  const top = new Sketch();
  const size = 8 * columns;
  const [lampBus, wallBus] = [top.input('lamps', size), top.input('walls', size)];
  const dark = top.add({ op: 'const', value: 0n }, 1);
  const lit: number[] = [];
  for (let instance = 0; instance < size; instance++) {
    const inputs = {
      lamp: top.slice(lampBus, instance),
      wall: top.slice(wallBus, instance),
      below: lit[instance - columns] ?? dark,
    };
    top.instances.push({ name: `cell${instance}`, module: 'cell', inputs });
    lit.push(top.add({ op: 'instanceOutput', instance, port: 'lit' }, 1));
  }
  top.output('lit', top.add('concat', size, lit));
  return compileNetlist(top.netlist(cell));
}

test('a signal crosses a whole array within one cycle', async () => {
  const simulator = await Simulator.load(lamps(8));
  const dice = new Dice(3);
  for (let round = 0; round < 50; round++) {
    const [sources, walls] = [dice.bits(64), dice.bits(64)];
    let lit = sources;
    for (let row = 1; row < 8; row++) lit |= BigInt.asUintN(64, (lit << 8n) & ~walls);
    simulator.poke('lamps', sources);
    simulator.poke('walls', walls);
    expect(simulator.peek('lit')).toBe(lit);
  }
});

test('twice the instances take next to no more code', () => {
  expect(lamps(8).wasm.length - lamps(4).wasm.length).toBeLessThan(100);
});
