/** Random loops, state machines, slices and exact arithmetic, each with its meaning beside its DSL. */
import { bitsFor, Bool, countOnes, lookup } from '../../../src/compiler/hdl/index.ts';
import { Body, sequence, type Cycle, type Step } from './body.ts';
import { signalTerm, type Term, type Values, type Wire, type Wires } from './terms.ts';
import {
  BOOL,
  cut,
  join,
  meaning,
  numberType,
  partOf,
  randomLiteral,
  randomNumber,
  randomType,
  type Type,
  vecType,
} from './types.ts';

type Structure = (body: Body, name: string) => { step: Step; outputs: Term[] };

const NOTHING: Step = { build() {}, run() {} };

/** A loop's body, which may read what the outer one knows, and these signals of its own. */
function innerBody({ dice, note, terms }: Body, signals: Record<string, Type>) {
  const inner = new Body(dice, note);
  inner.terms.known.push(...terms.known);
  for (const [name, type] of Object.entries(signals)) if (type.width > 0) inner.know(name, type);
  return inner;
}

const withAll = <T>(map: Map<string, T>, more: Record<string, T>) =>
  new Map([...map, ...Object.entries(more)]);
const positionType = (count: number) => numberType('UInt', bitsFor(count - 1));

const loop =
  (isRow: boolean): Structure =>
  (body, name) => {
    const { dice } = body;
    const [rows, columns] = [isRow ? 1 : dice.between(1, 3), dice.between(1, 4)];
    const [count, type, element] = [rows * columns, randomType(dice, 12), randomType(dice, 12)];
    const bus = body.terms.expression(vecType(count, element), 1);
    const step = { rows: isRow ? 0 : dice.between(-2, 2), columns: dice.pick([-2, -1, -1, 1, 1, 2]) };
    const places = isRow ? {} : { row: positionType(rows), column: positionType(columns) };
    const inner = innerBody(body, { ...places, index: positionType(count), element, heard: type });
    const kind = dice.pick(['wire', 'named', 'register', 'delay', 'memory', 'tree'] as const);
    const nested = kind === 'tree' ? tree(inner, `${name}_inner`) : undefined;
    if (kind !== 'tree') inner[kind](`${name}_own`);
    const own = nested?.outputs[0] ?? inner.terms.known.at(-1)!;
    const sent = inner.terms.expression(type, 2);
    const whole = sequence([
      ...inner.steps,
      nested?.step ?? NOTHING,
      ...inner.updates.map((update) => update()),
    ]);
    const [sentType, ownType] = [vecType(count, type), vecType(count, own.type)];

    const build: Step['build'] = (m, wires) => {
      const elements = bus.build(wires);
      const copy = (at: Record<string, Wire>, hear: (wire: Wire) => unknown) => {
        const wire = m.wires({ [`${name}_sent`]: type.shape })[`${name}_sent`] as Wire;
        const local = withAll(wires, { ...at, element: elements.at(at.index), heard: hear(wire) as Wire });
        whole.build(m, local);
        wire.set(sent.build(local));
        return { [`${name}_all`]: wire, [`${name}_each`]: own.build(local) };
      };
      const gathered = isRow
        ? m.row(name, count, (at) => copy({ ...at } as never, (wire) => at.neighbour(wire, step.columns)))
        : m.grid(name, { rows, columns }, (at) =>
            copy({ ...at } as never, (wire) => at.neighbour(wire, step)),
          );
      for (const [key, value] of Object.entries(gathered)) wires.set(key, value as never);
    };
    const run = (cycle: Cycle) => {
      const done: { sent: bigint; own: bigint }[] = [];
      const copy = (index: number): (typeof done)[number] => {
        if (done[index]) return done[index];
        const [row, column] = [Math.floor(index / columns), index % columns];
        const [r, c] = [row + step.rows, column + step.columns];
        const heard = r >= 0 && r < rows && c >= 0 && c < columns ? copy(r * columns + c).sent : 0n;
        const at = { index: BigInt(index), row: BigInt(row), column: BigInt(column) };
        const element = partOf(bus.type, bus.evaluate(cycle.values), index);
        const values = withAll(cycle.values, { ...at, element, heard });
        whole.run({ ...cycle, values, path: `${cycle.path}${name}[${index}].` });
        return (done[index] = { sent: sent.evaluate(values), own: own.evaluate(values) });
      };
      const copies = sentType.parts.map((_, index) => copy(index));
      cycle.values.set(
        `${name}_all`,
        join(
          sentType.parts,
          copies.map((each) => each.sent),
        ),
      );
      cycle.values.set(
        `${name}_each`,
        join(
          ownType.parts,
          copies.map((each) => each.own),
        ),
      );
    };
    return {
      step: { build, run },
      outputs: [signalTerm(`${name}_all`, sentType), signalTerm(`${name}_each`, ownType)],
    };
  };

const tree: Structure = (body, name) => {
  const { dice } = body;
  const [count, type, element] = [dice.between(1, 7), randomType(dice, 12), randomType(dice, 12)];
  const bus = body.terms.expression(vecType(count, element), 1);
  const leaf = innerBody(body, { leafIndex: positionType(count), leafElement: element }).terms.expression(
    type,
    1,
  );
  const branch = innerBody(body, { lower: type, upper: type }).terms.expression(type, 2);
  const key = `${name}_value`;
  const node = (values: Values, first: number, leaves: number): bigint => {
    if (leaves === 1) {
      const leafElement = partOf(bus.type, bus.evaluate(values), first);
      return leaf.evaluate(withAll(values, { leafIndex: BigInt(first), leafElement }));
    }
    // Every level is full but the last, which fills from the low end.
    const half = 2 ** (bitsFor(leaves - 1) - 1);
    const below = Math.min(half, leaves - Math.floor(half / 2));
    const [lower, upper] = [node(values, first, below), node(values, first + below, leaves - below)];
    return branch.evaluate(withAll(values, { lower, upper }));
  };
  const build: Step['build'] = (m, wires) => {
    const elements = bus.build(wires);
    const root = m.tree(name, count, {
      leaf: (index) => ({
        [key]: leaf.build(withAll(wires, { leafIndex: index as never, leafElement: elements.at(index) })),
      }),
      branch: (lower, upper) => ({
        [key]: branch.build(withAll(wires, { lower: lower[key], upper: upper[key] })) as never,
      }),
    });
    wires.set(name, root[key]);
  };
  return {
    step: { build, run: ({ values }) => void values.set(name, node(values, 0, count)) },
    outputs: [signalTerm(name, type)],
  };
};

/** A wire or a register with a default, some of whose bits are then set under conditions. */
const slices: Structure = (body, name) => {
  const { dice, terms } = body;
  const [type, isRegister] = [randomNumber(dice), dice.oneIn(2)];
  const place = (cycle: Cycle): [Values, string] =>
    isRegister ? [cycle.next, cycle.path + name] : [cycle.values, name];
  const setSlice = (low: number, width: number): Step => {
    const value = terms.expression(numberType('UInt', width), 1);
    return {
      build: (_, wires) => void wires.get(name)!.slice(low, width).set(value.build(wires)),
      run(cycle) {
        const [store, key] = place(cycle);
        const before = store.get(key) ?? 0n;
        store.set(key, before ^ ((cut(before, low, width) ^ value.evaluate(cycle.values)) << BigInt(low)));
      },
    };
  };
  const anySlice = () => {
    const low = dice.below(type.width);
    return setSlice(low, dice.between(1, type.width - low));
  };
  const middle = dice.below(type.width);
  const declare: Step = {
    build(m, wires) {
      const signal = isRegister
        ? m.reg(name, type.shape, { reset: false })
        : m.wires({ [name]: type.shape })[name];
      wires.set(name, signal as Wire);
    },
    run: ({ path, state, values }) => void values.set(name, state.get(path + name) ?? 0n),
  };
  const defaults = [...(middle > 0 ? [setSlice(0, middle)] : []), setSlice(middle, type.width - middle)];
  const whens = dice.list(0, 2, () => body.when(anySlice, 0));
  const nested = body.when(() => body.when(anySlice, 0), 0);
  return {
    step: sequence([declare, ...defaults, ...whens, ...(dice.oneIn(2) ? [nested] : [])]),
    outputs: [signalTerm(name, type)],
  };
};

const machine: Structure = (body, name) => {
  const { dice, terms } = body;
  const [count, type] = [dice.between(1, 5), randomType(dice, 12)];
  const states = Array.from({ length: count }, (_, state) =>
    dice.list(1, 3, (exit) => ({
      guard: terms.expression(BOOL, dice.below(2)),
      to: exit === 0 ? (state + 1) % count : dice.below(count),
      raises: dice.oneIn(2),
      stores: dice.oneIn(3) ? terms.expression(type, 1) : undefined,
    })),
  );
  const [strobe, kept, isLast] = ['strobe', 'kept', 'isLast'].map((part) => `${name}_${part}`);
  const build: Step['build'] = (m, wires) => {
    const [raised, register] = [m.strobes(strobe)[strobe], m.reg(kept, type.shape) as Wire];
    register.set(register);
    const exitsOf = (exits: (typeof states)[number]) =>
      exits.map(({ guard, to, raises, stores }) => ({
        if: guard.build(wires) as never,
        do: [...(raises ? [raised] : []), ...(stores ? [() => register.set(stores.build(wires))] : [])],
        goto: `s${to}`,
      }));
    const fsm = m.fsm(
      name,
      Object.fromEntries(states.map((exits, state) => [`s${state}`, { exits: exitsOf(exits) }])),
    );
    wires
      .set(strobe, raised as never)
      .set(kept, register)
      .set(isLast, fsm.is(`s${count - 1}`) as never);
  };
  const run = ({ path, reset, state, next, values }: Cycle) => {
    const [now, held] = [state.get(path + name) ?? 0n, state.get(path + kept) ?? 0n];
    const exit = states[Number(now)].find(({ guard }) => guard.evaluate(values));
    next.set(path + name, reset ? 0n : BigInt(exit?.to ?? now));
    next.set(path + kept, reset ? 0n : (exit?.stores?.evaluate(values) ?? held));
    values
      .set(strobe, BigInt(exit?.raises ?? false))
      .set(kept, held)
      .set(isLast, BigInt(Number(now) === count - 1));
  };
  return {
    step: { build, run },
    outputs: [signalTerm(strobe, BOOL), signalTerm(kept, type), signalTerm(isLast, BOOL)],
  };
};

const derived = (
  type: Type,
  build: (wires: Wires) => unknown,
  calculate: (values: Values) => bigint,
): Term => ({
  type,
  build: build as Term['build'],
  evaluate: (values) => BigInt.asUintN(type.width, calculate(values)),
});

/** Each result is extended well past its width, which would show a carry or a sign that was lost. */
const exact: Structure = ({ dice, terms }) => {
  const operand = () => terms.expression(randomNumber(dice, ['UInt', 'SInt'], 70), 1);
  const operations = { addWide: (a, b) => a + b, subWide: (a, b) => a - b, mul: (a, b) => a * b } as Record<
    string,
    (a: bigint, b: bigint) => bigint
  >;
  const outputs = Object.entries(operations).map(([method, calculate]) => {
    const [a, b] = [
      operand(),
      dice.oneIn(2) ? operand() : terms.literal(randomNumber(dice, ['UInt', 'SInt'], 70)),
    ];
    return derived(
      numberType('Bits', 150),
      (wires) => a.build(wires)[method](b.build(wires)).extend(150).asBits(),
      (values) => calculate(meaning(a.type, a.evaluate(values)), meaning(b.type, b.evaluate(values))),
    );
  });
  return { step: NOTHING, outputs };
};

/** A named constant, a table that may be large, a count, and an assertion that holds. */
const sundries: Structure = ({ dice, terms }, name) => {
  const type = randomNumber(dice, undefined, 70);
  const [named, other] = [randomLiteral(dice, type), terms.expression(type, 1)];
  const index = terms.expression(numberType('UInt', dice.between(1, 9)), 1);
  const entries = dice.list(1, Math.min(2 ** index.type.width, 150), () => randomLiteral(dice, type));
  const [flags, condition] = [
    terms.expression(numberType('Bits', dice.between(1, 40)), 1),
    terms.expression(BOOL, 1),
  ];
  const step: Step = {
    build(m, wires) {
      wires.set(name, m.constant(name.toUpperCase(), type.shape, named.literal as never) as Wire);
      const holds = m.wire(`${name}_holds`, Bool.of(condition.build(wires) as never));
      m.when(holds, () => m.assert(holds, 'the condition of its when'));
    },
    run() {},
  };
  const ones = (bits: bigint) => BigInt(bits.toString(2).replaceAll('0', '').length);
  const outputs = [
    derived(
      type,
      (wires) => other.build(wires).xor(wires.get(name)),
      (values) => other.evaluate(values) ^ named.bits,
    ),
    derived(
      type,
      (wires) =>
        lookup(
          index.build(wires),
          type.shape,
          entries.map(({ literal }) => literal as never),
        ),
      (values) => entries[Number(index.evaluate(values))]?.bits ?? 0n,
    ),
    derived(
      numberType('UInt', bitsFor(flags.type.width)),
      (wires) => countOnes(flags.build(wires) as never),
      (values) => ones(flags.evaluate(values)),
    ),
  ];
  return { step, outputs };
};

export const STRUCTURES = { row: loop(true), grid: loop(false), tree, slices, machine, exact, sundries };
