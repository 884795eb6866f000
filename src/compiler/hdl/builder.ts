/** The `m` of a module's body: everything that declares a signal or makes a statement conditional. */
import { Bool, boolOf, conditionNode, type BoolLike } from './bool.ts';
import { declarePort, declareSignal, declareValue, leafName } from './declare.ts';
import { describeFsm, lowerToWires, stateMachineOf, type Fsm, type States } from './fsm.ts';
import {
  grid,
  row,
  tree,
  type Gathered,
  type GridPlace,
  type GridSize,
  type Results,
  type RowPlace,
  type TreeBodies,
} from './generate.ts';
import { Memory, type MemoryOptions } from './memory.ts';
import { lowerToMicrocode } from './microcode/lowerToMicrocode.ts';
import { checkDefinition, type ModuleDefinition } from './module.ts';
import { declareConstant } from './namedConstants.ts';
import { CLOCK, RESET } from './names.ts';
import type { Module } from './netlist.ts';
import { constant, constantValue, local, type Node, type Signal } from './node.ts';
import { abandon, Abandoned, type Branch, type Connection, type Scope } from './scope.ts';
import {
  assign,
  assignNode,
  checkShape,
  checkValue,
  type Like,
  NODES,
  type Shape,
  shapeOf,
  type Value,
} from './shape.ts';
import { Site } from './site.ts';
import { checkFields, recordOf, type Fields, type LikeEach, type ValuesOf } from './struct.ts';

/** The rest of a `when`. */
export interface Conditional {
  /** Applies if its condition holds and no earlier one does. */
  elseWhen(condition: BoolLike, body: () => void): Conditional;
  /** Applies if no condition holds. */
  otherwise(body: () => void): void;
}

export interface RegisterOptions<V extends Value> {
  /** The value at power-up and after a reset; zero by default. */
  readonly init?: Like<V>;
  /** With false, reset leaves the register alone, which saves logic. */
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

/** The `m` of a module's body. */
export class ModuleBuilder {
  /** For a black box that needs the clock. */
  readonly clock: Bool;
  /** High while the module is being reset. */
  readonly reset: Bool;
  readonly #ownScope: Scope;
  readonly #elaborate: (definition: ModuleDefinition, path: string) => Module;

  /** @internal */
  constructor(scope: Scope, site: Site, elaborate: (definition: ModuleDefinition, path: string) => Module) {
    this.#ownScope = scope;
    this.#elaborate = elaborate;
    this.clock = boolOf(implicitInput(scope, CLOCK, site));
    this.reset = boolOf(implicitInput(scope, RESET, site));
  }

  get #scope(): Scope {
    return this.#ownScope.innermost();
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

  /** Registers that start at zero. `set` gives the next cycle's value; in a cycle with none they hold. */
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
    checkValue(value, name);
    const site = new Site();
    const register = this.#register(name, shapeOf(value), { reset: false }, site);
    const scope = this.#scope;
    scope.statements.push(...scope.record(() => assign(register, value, site)));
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

  /** A number, or a `Vec` of numbers, that is a `localparam` of this name in the Verilog. */
  constant<V extends Value>(name: string, shape: Shape<V>, value: Like<V>, doc?: string): V {
    return declareConstant(this.#scope, name, shape, value, doc);
  }

  /** Stops a simulation at any edge, outside a reset, where the enclosing `when`s hold and the condition does not. */
  assert(condition: BoolLike, message: string): void {
    const scope = this.#scope;
    const site = new Site();
    if (typeof message !== 'string') {
      abandon({
        message: 'an assertion needs a message',
        fix: 'say what must hold, as its second argument.',
      });
    }
    const name = scope.freshName('assertion', '_fails');
    const traits = {
      role: 'wire',
      name,
      width: 1,
      fallback: constant(0n, 1),
      isImplied: true,
      site,
    } as const;
    const fails = declareSignal(scope, traits);
    assignNode(fails, conditionNode(Bool.of(condition).or(this.reset).not()), site);
    scope.assertions.push({ fails, message });
  }

  /** `length` copies of a body. Each value that it returns comes back as a `Vec`, named after its key. */
  row<R extends Results>(name: string, length: number, body: (place: RowPlace) => R): Gathered<R> {
    return row(this.#scope, name, length, body);
  }

  /** Like `row`, in two dimensions. */
  grid<R extends Results>(name: string, size: GridSize, body: (place: GridPlace) => R): Gathered<R> {
    return grid(this.#scope, name, size, body);
  }

  /** A balanced tree, each of whose branches joins the results of two nodes. Gives those of the root. */
  tree<R extends Results>(name: string, leaves: number, bodies: TreeBodies<R>): R {
    return tree(this.#scope, name, leaves, bodies);
  }

  /** Lists signals in the source map for tools to watch. Each becomes the wire `probe_<key>`. */
  probe(values: Readonly<Record<string, Value>>): void {
    const site = new Site();
    this.#refuseInLoop('a probe');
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
    const addArm = (guard: Node | null, armBody: () => void): void => {
      if (branch.arms.at(-1)?.condition === null) {
        abandon({ message: 'this when() has had its otherwise()', fix: 'put otherwise() last, and once.' });
      }
      branch.arms.push({ condition: guard, block: scope.whileOpen().record(armBody) });
    };
    const conditional: Conditional = {
      elseWhen(next, nextBody) {
        addArm(conditionNode(next), nextBody);
        return conditional;
      },
      otherwise: (lastBody) => addArm(null, lastBody),
    };
    return conditional.elseWhen(condition, body);
  }

  /** A state machine that starts in its first state. */
  fsm<Name extends string>(name: string, states: States<Name>): Fsm<Name> {
    const scope = this.#scope;
    this.#refuseInLoop('a state machine');
    const fsm = describeFsm(scope, name, states);
    const current = (scope.branching === undefined ? lowerToWires : lowerToMicrocode)(this, scope, fsm);
    scope.stateMachines.push(stateMachineOf(fsm));
    return current;
  }

  /** `depth` words of one shape, with any number of ports. */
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
    checkDefinition(definition, name);
    const connections: Connection[] = [];
    const declare = <F extends Fields>(shapes: F, side: 'input' | 'output'): ValuesOf<F> =>
      recordOf(Object.keys(shapes), (port) =>
        declarePort(scope, { name: port, shape: shapes[port], side, instance: name, site }, connections),
      ) as ValuesOf<F>;
    if (!scope.claimName(name, site)) throw new Abandoned();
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
        assign(ports[port], value, site);
      } else {
        const fix = `its inputs are ${Object.keys(definition.inputs).join(', ') || 'none'}.`;
        scope.report({ signal: name, message: `${definition.name} has no input "${port}"`, fix, site });
        for (const signal of connections.flatMap(({ signals }) => signals)) scope.excused.add(signal);
      }
    }
    return ports;
  }

  /** Tools find these by module. */
  #refuseInLoop(what: string): void {
    if (this.#scope.outer === undefined) return;
    abandon({
      message: `${what} cannot be declared in a loop`,
      fix: 'put it in a module, and instantiate that.',
    });
  }

  #each<F extends Fields>(shapes: F, declare: (name: string, shape: Shape) => Value): ValuesOf<F> {
    checkFields(shapes, 'the signals');
    return recordOf(Object.keys(shapes), (name) => declare(name, shapes[name])) as ValuesOf<F>;
  }

  #alias<V extends Value>(name: string, value: V, site: Site, doc?: string): V {
    checkValue(value, name);
    return declareValue(this.#scope, name, shapeOf(value), (leaf) => ({
      role: 'wire',
      definition: local(value[NODES][leaf]),
      site,
      doc,
    }));
  }

  #register<V extends Value>(name: string, shape: Shape<V>, options: RegisterOptions<V>, site: Site): V {
    checkShape(shape, name);
    const { init, reset = true, doc } = options;
    const start = init === undefined ? shape.zero[NODES] : shape.nodesOf(init, name);
    if (!reset && init !== undefined) shape.encode(init, name);
    return declareValue(this.#scope, name, shape, (leaf) => ({
      role: 'register',
      site,
      doc,
      resetValue: reset ? start[leaf] : undefined,
      // Without this, a four-state simulator would copy an X into whatever is not reset, at the first edge.
      initial: constantValue(start[leaf]) ?? 0n,
    }));
  }
}
