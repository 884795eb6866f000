/** A random body's wires, registers, memories and instances, each with its meaning beside its DSL. */
import {
  mux,
  type Memory,
  type ModuleBuilder,
  type ModuleDefinition,
  type Value,
} from '../../../src/compiler/hdl/index.ts';
import { partWire, signalTerm, Terms, type Values, type Wire, type Wires } from './terms.ts';
import {
  BOOL,
  fieldsOf,
  join,
  numberType,
  partOf,
  randomLiteral,
  randomType,
  type Dice,
  type Type,
} from './types.ts';

/** What one instance remembers, by path. Whatever is missing still has its power-up value. */
export type State = Map<string, bigint>;

/** One cycle of one instance. `next` is the state after the edge. */
export interface Cycle {
  path: string;
  reset: boolean;
  state: State;
  next: State;
  values: Values;
}

export interface Step {
  build(m: ModuleBuilder, wires: Wires): void;
  run(cycle: Cycle): void;
}

export interface Circuit {
  definition: ModuleDefinition;
  inputs: Type[];
  outputs: Type[];
  run(inputs: bigint[], cycle: Omit<Cycle, 'values'>): bigint[];
}

/** Makes one assignment or one write. */
type Action = (isWhole: boolean) => Step;

export const sequence = (steps: Step[]): Step => ({
  build: (m, wires) => steps.forEach((step) => step.build(m, wires)),
  run: (cycle) => steps.forEach((step) => step.run(cycle)),
});

export class Body {
  readonly steps: Step[] = [];
  /** Made last, so that registers and memories can take any signal. */
  readonly updates: (() => Step)[] = [];
  readonly terms: Terms;

  constructor(
    readonly dice: Dice,
    readonly note: (feature: string) => void,
  ) {
    this.terms = new Terms(dice, note);
  }

  know(name: string, type: Type) {
    this.terms.known.push(signalTerm(name, type));
  }

  when(action: Action, depth = 1): Step {
    const { dice, terms } = this;
    const block = () =>
      depth > 0 && dice.oneIn(4)
        ? sequence([...dice.list(0, 1, () => action(false)), this.when(action, depth - 1)])
        : action(false);
    const arms = dice.list(1, dice.oneIn(3) ? 2 : 1, () => ({
      condition: terms.expression(BOOL, dice.below(2)),
      step: block(),
    }));
    const last = dice.oneIn(4) ? block() : undefined;
    this.note(last ? 'otherwise' : arms.length > 1 ? 'elseWhen' : 'when');
    return {
      build(m, wires) {
        const [first, ...rest] = arms.map(
          ({ condition, step }) => [condition.build(wires) as never, () => step.build(m, wires)] as const,
        );
        const chain = rest.reduce((earlier, arm) => earlier.elseWhen(...arm), m.when(...first));
        if (last) chain.otherwise(() => last.build(m, wires));
      },
      run: (cycle) =>
        (arms.find(({ condition }) => condition.evaluate(cycle.values))?.step ?? last)?.run(cycle),
    };
  }

  /** Assigns all of a signal, one part of it, or the element that another signal points at. */
  assignment(name: string, type: Type, place: (cycle: Cycle) => [Values, string]): Action {
    const { dice, terms } = this;
    return (isWhole) => {
      const part = isWhole || type.parts.length === 0 || dice.oneIn(4) ? -1 : dice.below(type.parts.length);
      const pointer =
        part >= 0 && type.kind === 'Vec' && !dice.oneIn(3)
          ? terms.leaf(numberType('UInt', dice.between(1, 2)))
          : undefined;
      const value = dice.oneIn(6)
        ? terms.literal(type.parts[part] ?? type)
        : terms.expression(type.parts[part] ?? type, 1);
      this.note(pointer ? 'setAt' : part >= 0 ? 'set part' : 'set');
      return {
        build(_, wires) {
          const target = wires.get(name)!;
          if (pointer) target.setAt(pointer.build(wires), value.build(wires));
          else (part < 0 ? target : partWire(type, target, part)).set(value.build(wires));
        },
        run(cycle) {
          const [store, key] = place(cycle);
          const bits = value.evaluate(cycle.values);
          const at = pointer ? Number(pointer.evaluate(cycle.values)) : part;
          const parts = () => type.parts.map((_, i) => (i === at ? bits : partOf(type, store.get(key)!, i)));
          store.set(key, part < 0 ? bits : join(type.parts, parts()));
        },
      };
    };
  }

  wire(name: string) {
    const type = randomType(this.dice);
    const action = this.assignment(name, type, ({ values }) => [values, name]);
    const declare: Step = {
      build: (m, wires) => void wires.set(name, m.wires({ [name]: type.shape })[name] as Wire),
      run() {},
    };
    this.steps.push(declare, action(true), this.when(action));
    this.know(name, type);
  }

  named(name: string) {
    const term = this.terms.expression(randomType(this.dice), 2);
    this.steps.push({
      build: (m, wires) => void wires.set(name, m.wire(name, term.build(wires))),
      run: ({ values }) => void values.set(name, term.evaluate(values)),
    });
    this.know(name, term.type);
  }

  register(name: string) {
    const type = randomType(this.dice);
    const [init, reset] = [randomLiteral(this.dice, type), !this.dice.oneIn(3)];
    this.note(reset ? 'register' : 'register without reset');
    this.steps.push({
      build: (m, wires) =>
        void wires.set(name, m.reg(name, type.shape, { init: init.literal as never, reset }) as Wire),
      run({ path, state, next, values }) {
        values.set(name, state.get(path + name) ?? init.bits);
        next.set(path + name, values.get(name)!);
      },
    });
    this.know(name, type);
    const action = this.assignment(name, type, ({ path, next }) => [next, path + name]);
    const restart: Step = {
      build() {},
      run: (cycle) => void (reset && cycle.reset && cycle.next.set(cycle.path + name, init.bits)),
    };
    // A part that nothing assigns would be an error.
    const hold: Step = {
      build: (_, wires) => void (type.parts.length > 0 && wires.get(name)!.set(wires.get(name))),
      run() {},
    };
    this.updates.push(() =>
      sequence([...(this.dice.oneIn(3) ? [action(true)] : [hold, this.when(action)]), restart]),
    );
  }

  delay(name: string) {
    const term = this.terms.expression(randomType(this.dice), 1);
    this.steps.push({
      build: (m, wires) => void wires.set(name, m.delay(name, term.build(wires))),
      run({ path, state, next, values }) {
        next.set(path + name, term.evaluate(values));
        values.set(name, state.get(path + name) ?? 0n);
      },
    });
    this.know(name, term.type);
  }

  memory(name: string) {
    const { dice, terms } = this;
    const [type, depth, isClocked] = [randomType(dice), dice.between(2, 7), dice.oneIn(2)];
    const address = () => terms.expression(numberType('UInt', (depth - 1).toString(2).length), dice.below(2));
    const contents = dice.list(0, 2, () => randomLiteral(dice, type));
    const [from, enable] = [address(), terms.leaf(BOOL)];
    let memory: Memory<Value>;
    this.note(isClocked ? 'memory.read' : 'memory.at');
    this.steps.push({
      build(m, wires) {
        memory = m.memory(`${name}_ram`, type.shape, depth, {
          contents: contents.map(({ literal }) => literal as never),
        });
        const at = from.build(wires) as never;
        if (!isClocked) return void wires.set(name, memory.at(at) as Wire);
        // A read port has no value before its first read.
        const hasRead = m.reg(`${name}_hasRead`, BOOL.shape, { reset: false }) as Wire;
        hasRead.set(hasRead.or(enable.build(wires)));
        const word = memory.read(name, at, enable.build(wires) as never);
        wires.set(name, mux(hasRead as never, word, type.shape.zero as never) as Wire);
      },
      run({ path, state, next, values }) {
        const at = from.evaluate(values);
        const word = state.get(`${path}${name}[${at}]`) ?? contents[Number(at)]?.bits ?? 0n;
        if (isClocked && enable.evaluate(values)) next.set(path + name, word);
        values.set(name, isClocked ? (state.get(path + name) ?? 0n) : word);
      },
    });
    this.know(name, type);
    const write: Action = () => {
      const [to, data] = [address(), terms.leaf(type)];
      return {
        build: (_, wires) => memory.write(to.build(wires) as never, data.build(wires) as never),
        run({ path, next, values }) {
          const at = to.evaluate(values);
          if (at < depth) next.set(`${path}${name}[${at}]`, data.evaluate(values));
        },
      };
    };
    this.updates.push(() => sequence([...dice.list(0, 1, () => write(true)), this.when(write, 0)]));
  }

  instance(name: string, child: Circuit) {
    const inputs = child.inputs.map((type) => this.terms.expression(type, 0));
    this.note('instance');
    this.steps.push({
      build(m, wires) {
        const ports = m.instance(
          name,
          child.definition,
          fieldsOf(inputs.map((term) => term.build(wires))) as never,
        );
        child.outputs.forEach((_, i) => wires.set(`${name}.${i}`, ports[`out${i}`] as Wire));
      },
      run({ values, ...cycle }) {
        const outputs = child.run(
          inputs.map((term) => term.evaluate(values)),
          { ...cycle, path: `${cycle.path}${name}.` },
        );
        outputs.forEach((bits, i) => values.set(`${name}.${i}`, bits));
      },
    });
    child.outputs.forEach((type, i) => this.know(`${name}.${i}`, type));
  }
}
