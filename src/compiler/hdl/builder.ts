/** The `m` of a module's body: everything that declares a signal or makes a statement conditional. */
import { Bool, boolOf, conditionNode, type BoolLike } from './bool.ts';
import { declarePort, declareValue, leafName } from './declare.ts';
import { describeFsm, lowerFsm, type Fsm, type States } from './fsm.ts';
import { Memory, type MemoryOptions } from './memory.ts';
import type { ModuleDefinition } from './module.ts';
import { CLOCK, RESET } from './names.ts';
import type { Module } from './netlist.ts';
import { constant, constantValue, local, type Signal } from './node.ts';
import type { Branch, Connection, Scope } from './scope.ts';
import {
  assign,
  describeInput,
  isValue,
  NODES,
  shapeOf,
  type Like,
  type Shape,
  type Value,
} from './shape.ts';
import { Site } from './site.ts';
import { recordOf, type Fields, type LikeEach, type ValuesOf } from './struct.ts';

export interface Conditional {
  elseWhen(condition: BoolLike, body: () => void): Conditional;
  otherwise(body: () => void): void;
}

export interface RegisterOptions<V extends Value> {
  /** The value after a reset; zero by default. */
  readonly init?: Like<V>;
  /** With false, `init` is the value at power-up and reset leaves the register alone, which saves logic. */
  readonly reset?: boolean;
  readonly doc?: string;
}

export interface InstanceOptions {
  /** For a board's top, which makes the clock and the reset. */
  readonly clock?: Bool;
  readonly reset?: BoolLike;
}

export function implicitInput(scope: Scope, name: string, site: Site): Signal {
  return { op: 'signal', role: 'input', name, width: 1, scope, site };
}

export class ModuleBuilder {
  /** For a black box that needs the clock. */
  readonly clock: Bool;
  readonly reset: Bool;
  readonly #scope: Scope;
  readonly #elaborate: (definition: ModuleDefinition, path: string) => Module;

  /** @internal */
  constructor(scope: Scope, site: Site, elaborate: (definition: ModuleDefinition, path: string) => Module) {
    this.#scope = scope;
    this.#elaborate = elaborate;
    this.clock = boolOf(implicitInput(scope, CLOCK, site));
    this.reset = boolOf(implicitInput(scope, RESET, site));
  }

  /** Combinational signals, each to be assigned on every path. */
  wires<F extends Fields>(shapes: F): ValuesOf<F> {
    const site = new Site();
    return this.#each(shapes, (name, shape) =>
      declareValue(this.#scope, name, shape, () => ({ role: 'wire', site })),
    );
  }

  /** Wires that are false unless something sets them. */
  strobes<const Name extends string>(...names: readonly Name[]): Record<Name, Bool> {
    const traits = { role: 'wire', site: new Site(), fallback: constant(0n, 1) } as const;
    return recordOf(names, (name) => declareValue(this.#scope, name, Bool, () => traits));
  }

  /** Registers that start at zero. `set` gives the next cycle's value; without one they hold. */
  regs<F extends Fields>(shapes: F, options: { readonly reset?: boolean } = {}): ValuesOf<F> {
    const site = new Site();
    return this.#each(shapes, (name, shape) => this.#register(name, shape, options, site));
  }

  /** One register, with a name that may be computed and a starting value. */
  reg<V extends Value>(name: string, shape: Shape<V>, options: RegisterOptions<V> = {}): V {
    return this.#register(name, shape, options, new Site());
  }

  /** `value` one cycle later, with no reset: a pipeline stage. */
  delay<V extends Value>(name: string, value: V): V {
    const register = this.reg(name, shapeOf(value), { reset: false });
    const scope = this.#scope;
    scope.statements.push(...scope.record(() => assign(register, value)));
    return register;
  }

  /** Gives expressions the names of their keys, in the Verilog and in waveforms. Use the values returned. */
  name<T extends Readonly<Record<string, Value>>>(values: T, doc?: string): T {
    const site = new Site();
    const names = Object.keys(values);
    return recordOf(names, (name, index) =>
      this.#alias(name, values[name], site, index ? undefined : doc),
    ) as T;
  }

  /** Names one expression; the name may be computed. */
  wire<V extends Value>(name: string, value: V, doc?: string): V {
    return this.#alias(name, value, new Site(), doc);
  }

  /** Lists signals in the source map for tools to watch. Each becomes the wire `probe_<key>`. */
  probe(values: Readonly<Record<string, Value>>): void {
    const site = new Site();
    for (const [name, value] of Object.entries(values)) {
      const probe = this.#alias(`probe_${name}`, value, site);
      shapeOf(probe).leaves.forEach(({ path }, index) => {
        const node = probe[NODES][index];
        if (node.op === 'signal') this.#scope.probes.push({ name: leafName(name, path), signal: node.name });
      });
    }
  }

  /** The assignments in `body` apply only while the condition holds, and override earlier ones. */
  when(condition: BoolLike, body: () => void): Conditional {
    const scope = this.#scope;
    const branch: Branch = { arms: [] };
    scope.add(branch);
    const conditional: Conditional = {
      elseWhen(next, nextBody) {
        branch.arms.push({ condition: conditionNode(next), block: scope.record(nextBody) });
        return conditional;
      },
      otherwise(lastBody) {
        branch.arms.push({ condition: null, block: scope.record(lastBody) });
      },
    };
    return conditional.elseWhen(condition, body);
  }

  /** A state machine that starts in its first state. */
  fsm<Name extends string>(name: string, states: States<Name>): Fsm<Name> {
    return lowerFsm(this, this.#scope, describeFsm(this.#scope, name, states));
  }

  memory<V extends Value>(
    name: string,
    shape: Shape<V>,
    depth: number,
    options: MemoryOptions<V> = {},
  ): Memory<V> {
    return new Memory(this.#scope, name, shape, depth, options);
  }

  /** An instance of another module, and its ports. Inputs not given here are assigned with `set`. */
  instance<Inputs extends Fields, Outputs extends Fields>(
    name: string,
    definition: ModuleDefinition<Inputs, Outputs>,
    inputs: Partial<LikeEach<Inputs>> = {},
    { clock, reset }: InstanceOptions = {},
  ): ValuesOf<Inputs> & ValuesOf<Outputs> {
    const scope = this.#scope;
    const site = new Site();
    const connections: Connection[] = [];
    const declare = <F extends Fields>(shapes: F, side: 'input' | 'output'): ValuesOf<F> =>
      this.#each(shapes, (port, shape) =>
        declarePort(scope, { name: port, shape, side, instance: name, site }, connections),
      );
    scope.claimName(name, site);
    scope.instances.push({
      name,
      module: this.#elaborate(definition, `${scope.path}.${name}`),
      connections,
      clock: clock && conditionNode(clock),
      reset: reset === undefined ? undefined : conditionNode(reset),
      site,
    });
    const ports = { ...declare(definition.inputs, 'input'), ...declare(definition.outputs, 'output') };
    for (const [port, value] of Object.entries(inputs)) {
      if (Object.hasOwn(definition.inputs, port)) {
        assign(ports[port], value);
      } else {
        const fix = `its inputs are ${Object.keys(definition.inputs).join(', ')}.`;
        scope.report({ signal: name, message: `${definition.name} has no input "${port}"`, fix, site });
      }
    }
    return ports;
  }

  #each<F extends Fields>(shapes: F, declare: (name: string, shape: Shape) => Value): ValuesOf<F> {
    return recordOf(Object.keys(shapes), (name) => declare(name, shapes[name])) as ValuesOf<F>;
  }

  #alias<V extends Value>(name: string, value: V, site: Site, doc?: string): V {
    if (!isValue(value)) {
      const fix = 'give it a shape first, as in UInt(8).of(1).';
      this.#scope.report({ signal: name, message: `${describeInput(value)} is not a value`, fix, site });
      return value;
    }
    return declareValue(this.#scope, name, shapeOf(value), (leaf) => ({
      role: 'wire',
      definition: local(value[NODES][leaf]),
      site,
      doc,
    }));
  }

  #register<V extends Value>(name: string, shape: Shape<V>, options: RegisterOptions<V>, site: Site): V {
    const { init, reset = true, doc } = options;
    const start = init === undefined ? shape.zero[NODES] : shape.nodesOf(init, name);
    if (!reset && init !== undefined) shape.encode(init, name);
    return declareValue(this.#scope, name, shape, (leaf) => ({
      role: 'register',
      site,
      doc,
      ...(reset ? { resetValue: start[leaf] } : { initial: constantValue(start[leaf]) }),
    }));
  }
}
