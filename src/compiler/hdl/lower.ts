/** Turns a finished scope into a netlist module. Equal expressions become one cell. */
import { implicitInput } from './builder.ts';
import { withDecidedComparisons } from './decided.ts';
import { registerMux, resolveDrivers } from './drivers.ts';
import type { ModuleDefinition } from './module.ts';
import { CLOCK, RESET } from './names.ts';
import type {
  Body,
  Cell,
  Feed,
  Generate,
  Instance,
  LoopBody,
  Memory,
  Module,
  Net,
  Port,
  SourceLocation,
} from './netlist.ts';
import { concat, constant, totalWidth, type Expression, type Node, type Signal } from './node.ts';
import { Scope } from './scope.ts';
import type { Connection, FeedRecord, GenerateRecord, InstanceRecord, LoopBodyRecord } from './scope.ts';
import type { Site } from './site.ts';
import { wordingOf } from './wording.ts';

function cellOf(node: Expression, args: readonly Net[]): Cell {
  const { width } = node;
  switch (node.op) {
    case 'const':
      return { op: node.op, width, args, value: node.value, label: node.label, negative: node.negative };
    case 'slice':
      return { op: node.op, width, args, low: node.low };
    case 'table':
      return { op: node.op, width, args, values: node.values };
    case 'memoryRead':
      return { op: node.op, width, args, memory: node.memory };
    default:
      return { op: node.op, width, args } as Cell;
  }
}

class Lowering {
  readonly cells: Cell[] = [];
  readonly #nets = new Map<Node, Net>();
  readonly #byContent = new Map<string, Net>();
  readonly #implicit = new Map<string, Net>();
  readonly #unresolved: Signal[] = [];
  readonly #outputOf = new Map<Signal, { instance: number; port: string }>();
  readonly #drivers: ReadonlyMap<Signal, Node>;
  readonly #feeds: (Feed & { readonly link: Net })[] = [];

  /** `outer` is given for a loop's body. */
  constructor(
    private readonly scope: Scope,
    private readonly definition: ModuleDefinition,
    private readonly outer?: Lowering,
  ) {
    this.#drivers = definition.blackBox ? new Map() : resolveDrivers(scope);
    scope.instances.forEach(({ connections }, instance) => {
      for (const { name, signals } of connections) this.#outputOf.set(signals[0], { instance, port: name });
    });
    // Named cells come first and in order, so that the Verilog follows the source.
    for (const signal of scope.signals) if (!signal.inline) this.#signalNet(signal);
    this.#resolveSignals();
  }

  module(): Module {
    const { scope, definition } = this;
    const ports = scope.ports.map((connection) => this.#port(connection));
    const body = this.#body();
    const implicitPorts = [CLOCK, RESET].flatMap((name): Port[] => {
      const net = this.#implicit.get(name);
      return net === undefined ? [] : [{ name, direction: 'input', width: 1, net }];
    });
    return {
      name: definition.name,
      doc: definition.doc,
      ports: definition.blackBox ? ports : [...implicitPorts, ...ports],
      ...body,
      stateMachines: scope.stateMachines,
      probes: scope.probes,
      blackBox: definition.blackBox,
      source: definition.site.location,
    };
  }

  #body(): Body {
    const { scope } = this;
    const instances = scope.instances.map((instance) => this.#instance(instance));
    const memories = scope.memories.map(({ writes, site, ...memory }): Memory => ({
      ...memory,
      writes: writes.map(({ enable, address, data }) => ({
        enable: this.#net(enable),
        address: this.#net(address),
        data: this.#net(data),
      })),
      source: this.#sourceOf(site),
    }));
    const generates = scope.generates.map((generate) => this.#generate(generate));
    const assertions = scope.assertions.map(({ fails, message }) => ({ fails: this.#net(fails), message }));
    this.#resolveSignals();
    const isClocked =
      this.cells.some(({ op }) => op === 'register') ||
      memories.some(({ writes }) => writes.length > 0) ||
      assertions.length > 0;
    if (isClocked) this.#root.#net(this.#implicitInput(CLOCK));
    const firstOwnCell = this.cells.length;
    const wording = wordingOf(scope, this.#implicitInput(RESET), (node) => this.#net(node));
    this.#resolveSignals();
    return {
      cells: withDecidedComparisons(this.cells),
      memories,
      instances,
      ...(generates.length > 0 && { generates }),
      ...(assertions.length > 0 && { assertions }),
      wording: { firstOwnCell, ...wording },
    };
  }

  get #root(): Lowering {
    return this.outer ? this.outer.#root : this;
  }

  #generate({ site, results, ...record }: GenerateRecord): Generate {
    const common = { results: results.map((bus) => this.#net(bus)), source: this.#sourceOf(site) };
    const lowered = ({ scope, results: nodes }: LoopBodyRecord): LoopBody =>
      Scope.enter(scope, () => {
        const inner = new Lowering(scope, this.definition, this);
        const nets = nodes.map((node) => inner.#net(node));
        return { ...inner.#body(), feeds: inner.#feeds, results: nets };
      });
    return record.form === 'grid'
      ? { ...record, ...common, body: lowered(record.body) }
      : { ...record, ...common, leaf: lowered(record.leaf), branch: lowered(record.branch) };
  }

  /** What a loop's body reads but does not make: its feeds, and the signals and memories around it. */
  #isForeign(node: Node): boolean {
    if (node.op === 'signal') return node.scope !== this.scope || this.scope.feeds.has(node);
    return node.op === 'memoryRead' && node.witness?.scope !== this.scope;
  }

  #link(node: Node, outer: Lowering): Net {
    const record = node.op === 'signal' ? this.scope.feeds.get(node) : undefined;
    const feed = this.#feedOf(record, node, outer);
    const key = `${node.width} ${JSON.stringify(feed)}`;
    const known = this.#byContent.get(key);
    if (known !== undefined) return known;
    const link = this.cells.push({ op: 'link', width: node.width, args: [] }) - 1;
    this.#byContent.set(key, link);
    this.#feeds.push({ ...feed, link });
    return link;
  }

  #feedOf(record: FeedRecord | undefined, node: Node, outer: Lowering): Feed {
    switch (record?.kind) {
      case undefined:
        return { kind: 'shared', outer: outer.#net(node) };
      case 'position':
        return { kind: record.kind, axis: record.axis };
      case 'element':
        return { kind: record.kind, outer: outer.#net(record.bus), axis: record.axis };
      case 'neighbour':
        return {
          kind: record.kind,
          net: this.#net(record.value),
          rows: record.rows,
          columns: record.columns,
        };
      case 'child':
        return record;
    }
  }

  #sourceOf(site: Site): SourceLocation | undefined {
    return site.location ?? this.definition.site.location;
  }

  #implicitInput(name: string): Signal {
    return implicitInput(this.#root.scope, name, this.definition.site);
  }

  #driver(signal: Signal): Node {
    return this.#drivers.get(signal) ?? constant(0n, signal.width);
  }

  #connected({ signals }: Connection): Net {
    return this.#net(
      concat(signals.map((signal) => (this.#nets.has(signal) ? signal : this.#driver(signal)))),
    );
  }

  #port(connection: Connection): Port {
    const { name, direction, signals } = connection;
    const [{ inline, doc, site }] = signals;
    const width = totalWidth(signals);
    let net = this.#connected(connection);
    if (inline)
      net = this.cells.push({ op: 'wire', width, args: [net], name, doc, source: this.#sourceOf(site) }) - 1;
    return { name, direction, width, net };
  }

  #instance({ name, module, connections, clock, reset, site }: InstanceRecord): Instance {
    const inputs: Record<string, Net> = {};
    const given = new Map([
      [CLOCK, clock],
      [RESET, reset],
    ]);
    for (const port of module.ports.filter((other) => given.has(other.name) && !module.blackBox)) {
      inputs[port.name] = this.#net(given.get(port.name) ?? this.#implicitInput(port.name));
    }
    for (const connection of connections) {
      if (connection.direction === 'input') inputs[connection.name] = this.#connected(connection);
    }
    return { name, module: module.name, inputs, source: this.#sourceOf(site) };
  }

  /** A signal gets its cell at once and its argument later, which is how registers close their loops. */
  #signalNet(signal: Signal): Net {
    const { role, name, width, doc, initial } = signal;
    const known = this.#nets.get(signal) ?? this.#implicit.get(name);
    if (known !== undefined) return known;
    const common = { width, args: [], name, doc, source: this.#sourceOf(signal.site) };
    const net = this.cells.length;
    if (role === 'instanceOutput') {
      this.cells.push({ op: role, instance: 0, port: '', ...this.#outputOf.get(signal), ...common });
    } else {
      this.cells.push(role === 'register' ? { op: role, initial, ...common } : { op: role, ...common });
    }
    if (name === CLOCK || name === RESET) this.#implicit.set(name, net);
    if (role === 'wire' || role === 'register') this.#unresolved.push(signal);
    this.#nets.set(signal, net);
    return net;
  }

  #resolveSignals(): void {
    for (const signal of this.#unresolved) {
      const driver = this.#driver(signal);
      const value = signal.resetValue
        ? registerMux(this.#implicitInput(RESET), signal.resetValue, driver)
        : driver;
      const net = this.#signalNet(signal);
      const args = [this.#net(value)];
      Object.assign(this.cells[net], { args });
    }
    this.#unresolved.length = 0;
  }

  #net(root: Node): Net {
    const stack = [root];
    let net = 0;
    while (stack.length > 0) {
      const node = stack[stack.length - 1];
      const height = stack.length;
      if (this.outer && !this.#nets.has(node) && this.#isForeign(node))
        this.#nets.set(node, this.#link(node, this.outer));
      if (node.op !== 'signal' && !this.#nets.has(node)) {
        for (let i = node.args.length - 1; i >= 0; i--)
          if (!this.#nets.has(node.args[i])) stack.push(node.args[i]);
      }
      if (stack.length > height) continue;
      stack.pop();
      net =
        this.#nets.get(node) ?? (node.op === 'signal' ? this.#signalNet(node) : this.#expressionNet(node));
      this.#nets.set(node, net);
    }
    return net;
  }

  #expressionNet(node: Expression): Net {
    const args = node.args.map((arg) => this.#nets.get(arg) ?? 0);
    const cell = cellOf(node, args);
    const key = Object.values(cell).join(' ');
    const known = this.#byContent.get(key);
    if (known !== undefined) return known;
    this.#byContent.set(key, this.cells.length);
    return this.cells.push(cell) - 1;
  }
}

export function lower(scope: Scope, definition: ModuleDefinition): Module {
  return new Lowering(scope, definition).module();
}
