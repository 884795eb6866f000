import { expect, test } from 'vitest';
import { arbiter, Bool, Struct, UInt, Vec } from '../../../../src/compiler/hdl/index.ts';
import { priorityNetwork } from '../../../../src/compiler/hdl/parts/priorityNetwork.ts';
import { Random } from '../../../../src/machine/chess/random.ts';
import { running } from '../../../support/simulators.ts';

async function checker(count: number, classes: number[]) {
  const Grant = Struct({ found: Bool, index: UInt(Math.log2(count)), priority: UInt(3) });
  const sim = await running({
    inputs: { priorities: Vec(count, UInt(3)) },
    outputs: { byNetwork: Grant, byTree: Grant },
    body(m, io) {
      const { found, index, priority } = arbiter(m, 'tree', io.priorities.items);
      io.byTree.set({ found, index, priority });
      io.byNetwork.set(priorityNetwork(m, 'network', io.priorities.items, classes));
    },
  });
  return (priorities: number[]) => {
    const priority = Math.max(...priorities);
    const grant = { found: priority > 0, index: priorities.indexOf(priority), priority };
    sim.poke({ priorities });
    expect([sim.peek('byNetwork'), sim.peek('byTree')], priorities.join()).toEqual([grant, grant]);
  };
}

test('a network of 4 picks what the comparator tree picks, for every input', async () => {
  const check = await checker(4, [2, 7, 1]);
  for (let all = 0; all < 256; all++) check([0, 2, 4, 6].map((low) => [0, 1, 2, 7][(all >> low) & 3]));
});

test('so does one of 64, whether few ask or many', async () => {
  const check = await checker(64, [1, 2, 3, 4, 5, 6, 7]);
  const random = new Random(1980);
  for (let round = 0; round < 300; round++) {
    const [rarity, highest] = [random.pick([1, 8, 64]), 1 + random.below(7)];
    check(Array.from({ length: 64 }, () => (random.oneIn(rarity) ? 1 + random.below(highest) : 0)));
  }
});
