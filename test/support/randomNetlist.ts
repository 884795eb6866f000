/** Seeded circuits that use every operation, at widths on both sides of each word boundary. */
import type {
  Cell,
  Instance,
  Memory,
  Module,
  Net,
  Netlist,
  Operation,
  Port,
} from '../../src/compiler/hdl/netlist.ts';

export class Dice {
  constructor(private state: number) {}

  below(limit: number) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % limit;
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.below(choices.length)];
  }

  /** Often an extreme or a small number, since carries, comparisons and addresses turn on those. */
  bits(width: number) {
    let value = 0n;
    for (let done = 0; done < width; done += 16) value = (value << 16n) | BigInt(this.below(65536));
    const oneBit = 1n << BigInt(this.below(width));
    return BigInt.asUintN(width, this.pick([0n, -1n, oneBit, value & 7n, value & 127n, value, value, value]));
  }
}

/** Builds a module cell by cell. */
export class Sketch {
  readonly cells: Cell[] = [];
  readonly ports: Port[] = [];
  readonly memories: Memory[] = [];
  readonly instances: Instance[] = [];

  constructor(readonly name = 'top') {}

  add(operation: Operation | Operation['op'], width: number, args: Net[] = [], name?: string): Net {
    const fields = typeof operation === 'string' ? { op: operation } : operation;
    return this.cells.push({ ...fields, width, args, name } as Cell) - 1;
  }

  /** For cells that refer forwards. */
  connect(net: Net, ...args: Net[]) {
    this.cells[net] = { ...this.cells[net], args };
  }

  slice(net: Net, low: number, width = 1) {
    return this.add({ op: 'slice', low }, width, [net]);
  }

  input(name: string, width: number) {
    const net = this.add('input', width, [], name);
    this.ports.push({ name, direction: 'input', width, net });
    return net;
  }

  output(name: string, net: Net) {
    this.ports.push({ name, direction: 'output', width: this.cells[net].width, net });
  }

  netlist(...children: Module[]): Netlist {
    return { top: this.name, modules: [...children, this] };
  }
}

const WIDTHS = [1, 1, 1, 1, 2, 3, 4, 5, 8, 9, 17, 31, 32, 33, 63, 64, 65, 128, 171, 256];

class RandomModule extends Sketch {
  constructor(
    name: string,
    private readonly dice: Dice,
    size: number,
    private readonly widths: readonly number[],
    child?: Module,
  ) {
    super(name);
    for (let index = 0; index < 5; index++) this.input(`in${index}`, dice.pick(this.widths));
    const registers = [0, 1, 2, 3].map((index) => {
      const width = dice.pick(this.widths);
      return this.add({ op: 'register', initial: dice.bits(width) }, width, [], `state${index}`);
    });
    const [width, depth] = [dice.pick(this.widths), dice.pick([1, 2, 5, 8, 300])];
    const contents = Array.from({ length: dice.below(depth + 1) }, () => dice.bits(width));
    const results: Net[] = [];
    for (let index = 0; index < size; index++) {
      const net = dice.below(12)
        ? this.operation()
        : this.add({ op: 'memoryRead', memory: 0 }, width, [this.index()]);
      results.push(this.add('wire', this.cells[net].width, [net], `wire${index}`));
      if (child && index % 16 === 8) this.instantiate(child);
    }
    const writes = Array.from({ length: dice.below(3) }, () => ({
      enable: this.value(1),
      address: this.index(),
      data: this.value(width),
      mask: dice.below(3) ? undefined : this.value(width),
    }));
    this.memories.push({ name: 'store', width, depth, contents, writes });
    for (const net of registers) this.connect(net, this.value(this.cells[net].width));
    results.slice(-6).forEach((net, index) => this.output(`out${index}`, net));
  }

  private instantiate({ name, ports }: Module) {
    const inputs = ports
      .filter((port) => port.direction === 'input')
      .map((port) => [port.name, this.value(port.width)]);
    const instance = this.instances.length;
    this.instances.push({ name: `child${instance}`, module: name, inputs: Object.fromEntries(inputs) });
    for (const port of ports.filter(({ direction }) => direction === 'output')) {
      this.add(
        { op: 'instanceOutput', instance, port: port.name },
        port.width,
        [],
        `child${instance}_${port.name}`,
      );
    }
  }

  private index() {
    return this.value(this.dice.pick([1, 2, 3, 3, 6, 7, 9, 70]));
  }

  private value(width: number): Net {
    const { dice } = this;
    if (dice.below(8) === 0) return this.add({ op: 'const', value: dice.bits(width) }, width);
    const net = dice.below(this.cells.length);
    const spare = this.cells[net].width - width;
    if (spare >= 0) return spare === 0 ? net : this.slice(net, dice.below(spare + 1), width);
    return dice.below(4)
      ? this.add('concat', width, [net, this.value(-spare)])
      : this.add('signExtend', width, [net]);
  }

  private operation(): Net {
    const { dice } = this;
    const width = dice.pick(this.widths);
    const a = this.value(width);
    const b = dice.below(10) ? this.value(width) : a;
    const values = () => Array.from({ length: dice.pick([1, 3, 8, 16, 70]) }, () => dice.bits(width));
    return dice.pick([
      () => this.add('not', width, [a]),
      () => this.add(dice.pick(['any', 'all', 'parity'] as const), 1, [a]),
      () => this.add(dice.pick(['and', 'or', 'xor'] as const), width, [a, b]),
      () => this.add(dice.pick(['add', 'sub', width > 128 ? 'add' : 'mul'] as const), width, [a, b]),
      () => this.add(dice.pick(['eq', 'lt', 'ltSigned'] as const), 1, [a, b]),
      () => this.add(dice.pick(['shl', 'shr', 'shrSigned'] as const), width, [a, this.index()]),
      () => this.add('mux', width, [this.value(1), a, b]),
      () => this.add({ op: 'table', values: values() }, width, [this.index()]),
    ])();
  }
}

export function randomNetlist(seed: number, size = 40): Netlist {
  const dice = new Dice(seed);
  const child = new RandomModule('child', dice, size / 4, WIDTHS);
  return new RandomModule('top', dice, size, WIDTHS, child).netlist(child);
}

/** Many instances of one narrow module, each fed by a bus, a shared signal, a constant or a neighbour. */
export function randomArray(seed: number): Netlist {
  const dice = new Dice(seed);
  const cell = new RandomModule('cell', dice, 12, [1, 1, 1, 1, 1, 2, 3]);
  const [inputs, outputs] = ['input', 'output'].map((side) =>
    cell.ports.filter(({ direction }) => direction === side),
  );
  const count = dice.pick([7, 32, 64, 70]);
  const top = new Sketch();
  const results = outputs.map(({ name: port, width }) =>
    Array.from({ length: count }, (_, instance) => top.add({ op: 'instanceOutput', instance, port }, width)),
  );
  const feeds = inputs.map(({ name, width }) => {
    const bus = top.input(name, width * count);
    const [distance, output] = [dice.pick([1, 8, 9, 17, 17]), dice.pick(results)];
    const constant = () => top.add({ op: 'const', value: dice.bits(width) }, width);
    const neighbour = (index: number) =>
      index < distance ? constant() : top.add('signExtend', width + 3, [output[index - distance]]);
    return dice.pick([
      (index: number) => top.slice(bus, index * width, width),
      (index: number) => top.slice(bus, (index % 8) * width, width),
      (index: number) => top.slice(neighbour(index), 0, width),
      (index: number) => (dice.below(2) ? constant() : top.slice(bus, index, width)),
    ]);
  });
  for (let index = 0; index < count; index++) {
    const connections = inputs.map(({ name }, port) => [name, feeds[port](index)]);
    top.instances.push({ name: `cell${index}`, module: 'cell', inputs: Object.fromEntries(connections) });
  }
  outputs.forEach(({ name, width }, port) =>
    top.output(name, top.add('concat', width * count, results[port])),
  );
  return top.netlist(cell);
}
