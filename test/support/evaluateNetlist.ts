/** The meaning of a netlist, spelt out in BigInt. It shares no code with the simulator that it checks. */
import type { Cell, Module, Net, Netlist } from '../../src/compiler/hdl/netlist.ts';

class Scope {
  readonly children: Scope[];
  private readonly registers = new Map<Net, bigint>();
  private readonly memories: bigint[][];
  private readonly values = new Map<Net, bigint>();

  constructor(
    netlist: Netlist,
    readonly module: Module,
    private readonly input: (port: string) => bigint,
  ) {
    this.memories = module.memories.map(({ contents }) => [...contents]);
    this.children = module.instances.map(({ module: name, inputs }) => {
      const child = netlist.modules.find((candidate) => candidate.name === name)!;
      return new Scope(netlist, child, (port) => this.value(inputs[port]));
    });
  }

  named(name: string): bigint {
    const { ports, cells } = this.module;
    const net =
      ports.find((port) => port.name === name)?.net ?? cells.findIndex((cell) => cell.name === name);
    if (net < 0) throw new Error(`${this.module.name} has no signal ${name}`);
    return this.value(net);
  }

  forget() {
    this.values.clear();
    for (const child of this.children) child.forget();
  }

  /** What the next clock edge will do, worked out before any of it is done. */
  updates(): (() => void)[] {
    const updates = this.children.flatMap((child) => child.updates());
    this.module.cells.forEach((cell, net) => {
      if (cell.op !== 'register') return;
      const next = this.value(cell.args[0]);
      updates.push(() => this.registers.set(net, next));
    });
    this.module.memories.forEach(({ writes, depth }, index) => {
      const words = this.memories[index];
      for (const write of writes) {
        const [address, data] = [Number(this.value(write.address)), this.value(write.data)];
        const mask = write.mask === undefined ? -1n : this.value(write.mask);
        if (!this.value(write.enable) || address >= depth) continue;
        updates.push(() => (words[address] = ((words[address] ?? 0n) & ~mask) | (data & mask)));
      }
    });
    return updates;
  }

  private value(net: Net): bigint {
    const cell = this.module.cells[net];
    if (!this.values.has(net))
      this.values.set(net, BigInt.asUintN(cell.width, BigInt(this.compute(cell, net))));
    return this.values.get(net)!;
  }

  private compute(cell: Cell, net: Net): bigint | boolean | number {
    if (cell.op === 'register') return this.registers.get(net) ?? cell.initial ?? 0n;
    const args = cell.args.map((arg) => this.value(arg));
    const widths = cell.args.map((arg) => this.module.cells[arg].width);
    const [a, b, c] = args;
    const signed = (value: bigint) => BigInt.asIntN(widths[0], value);
    const amount = () => (b > cell.width ? BigInt(cell.width) : b);
    // prettier-ignore
    switch (cell.op) {
      case 'const': return cell.value;
      case 'input': return this.input(cell.name!);
      case 'wire': return a;
      case 'not': return ~a;
      case 'any': return a !== 0n;
      case 'all': return signed(a) === -1n;
      case 'parity': return a.toString(2).split('1').length - 1;
      case 'and': return a & b;
      case 'or': return a | b;
      case 'xor': return a ^ b;
      case 'add': return a + b;
      case 'sub': return a - b;
      case 'mul': return a * b;
      case 'eq': return a === b;
      case 'lt': return a < b;
      case 'ltSigned': return signed(a) < signed(b);
      case 'shl': return a << amount();
      case 'shr': return a >> amount();
      case 'shrSigned': return signed(a) >> amount();
      case 'mux': return a ? b : c;
      case 'concat': return args.reduceRight((high, part, index) => (high << BigInt(widths[index])) | part, 0n);
      case 'slice': return a >> BigInt(cell.low);
      case 'signExtend': return signed(a);
      case 'table': return cell.values[Number(a)] ?? 0n;
      case 'memoryRead': return this.memories[cell.memory][Number(a)] ?? 0n;
      case 'instanceOutput': return this.children[cell.instance].named(cell.port);
    }
  }
}

/** A slow simulator for small netlists whose cells do not feed each other in a ring, even harmlessly. */
export function evaluateNetlist(netlist: Netlist) {
  const inputs = new Map<string, bigint>();
  const module = netlist.modules.find(({ name }) => name === netlist.top)!;
  const top = new Scope(netlist, module, (port) => inputs.get(port) ?? 0n);
  return {
    poke(port: string, value: bigint | number) {
      inputs.set(port, BigInt(value));
      top.forget();
    },
    peek(path: string) {
      const names = path.split('.');
      const signal = names.pop()!;
      const enter = (scope: Scope, name: string) =>
        scope.children[scope.module.instances.findIndex((instance) => instance.name === name)];
      return names.reduce(enter, top).named(signal);
    },
    step(cycles = 1) {
      for (let cycle = 0; cycle < cycles; cycle++) {
        for (const update of top.updates()) update();
        top.forget();
      }
    },
  };
}
