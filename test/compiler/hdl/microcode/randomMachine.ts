import { Bits, Bool, defineModule, pack, UInt } from '../../../../src/compiler/hdl/index.ts';
import type { Action, Exit } from '../../../../src/compiler/hdl/fsm.ts';
import { Random } from '../../../../src/machine/chess/random.ts';

/** With `feedsBack`, some conditions read what exits raise, which may or may not be a loop. */
export function randomMachine(seed: number, feedsBack: boolean) {
  return defineModule('machine', {
    inputs: { flags: Bits(5), data: UInt(4) },
    outputs: { seen: Bits(20) },
    body(m, { flags, data, seen }) {
      const random = new Random(seed);
      const some = <T>(most: number, make: () => T) => Array.from({ length: random.below(most + 1) }, make);
      const { total, last } = m.regs({ total: UInt(4), last: UInt(4) });
      const { level } = m.wires({ level: UInt(4) });
      const { held, a, b, c } = m.strobes('held', 'a', 'b', 'c');
      const memory = m.memory('words', UInt(4), 2);
      level.set(0);
      m.when(flags.all(), () => [total, last].forEach((register) => register.set(data)));

      const { named } = m.name({ named: total.lt(data) });
      const condition = (): Bool => {
        const plain = [...flags.bits(), named, held, last.bit(0), total.eq(last)];
        const chosen = random.pick(feedsBack && random.oneIn(4) ? [a, b, c] : plain);
        return random.oneIn(3) ? chosen.not() : chosen;
      };
      const plainly: Action[] = [
        a,
        b,
        c,
        () => total.set(total.add(1)),
        () => last.set(data),
        () => level.set(random.below(3)),
      ];
      // These override what came before them, so the order of an action's parts matters.
      const overriding: Action[] = [
        () => m.when(flags.bit(random.below(5)), () => total.set(data)),
        () => m.when(named, () => level.set(last)).elseWhen(flags.bit(0), () => a.set(false)),
        () => memory.write(data.slice(0, 1), total),
        () => undefined,
      ];
      const action = (): Action => [
        plainly.filter(() => random.oneIn(4)),
        some(2, () => random.pick(overriding)),
      ];

      const names = Array.from({ length: 1 + random.below(9) }, (_, index) => `s${index}`);
      const exit = (goto: string): Exit<string> => ({ if: condition(), do: action(), goto });
      const states = names.map((name, index) => {
        const exits = some(4, () => exit(random.pick(names)));
        if (index + 1 < names.length) exits.splice(random.below(exits.length + 1), 0, exit(names[index + 1]));
        if (random.oneIn(3)) exits.push({ do: action(), goto: random.pick(names) });
        return [name, { during: [random.oneIn(2) ? held : [], action()], exits }] as const;
      });
      const state = m.fsm('state', Object.fromEntries(states));
      const word = memory.at(data.slice(1, 1));
      seen.set(Bits(20).from(pack([total, last, level, word, held.xor(state.is('s0')), a, b, c])));
    },
  });
}
