/**
 * Decides which cells of a module get a Verilog name, and which are written inside another's expression.
 * A temporary is named after the signal that it drives, so that a small change in a design stays small here.
 */
import { isKeyword } from '../hdl/names.ts';
import type { Cell, Module, Net } from '../hdl/netlist.ts';

/** Past this many operations, an expression is cut: for readers, and for the parsers' stacks. */
const LARGEST_EXPRESSION = 40;

export class Names {
  readonly #taken: Set<string>;
  readonly #nextSuffix = new Map<string, number>();

  constructor(module: Module) {
    const named = [...module.cells, ...module.instances, ...module.memories];
    this.#taken = new Set(named.flatMap(({ name }) => name ?? []));
  }

  /** `wanted` if it is free, or else the first free one of `wanted2`, `wanted3` and so on. */
  fresh(wanted: string): string {
    let suffix = this.#nextSuffix.get(wanted) ?? 1;
    const candidate = (): string => (suffix === 1 ? wanted : `${wanted}${suffix}`);
    while (this.#taken.has(candidate()) || isKeyword(candidate())) suffix++;
    this.#nextSuffix.set(wanted, suffix);
    this.#taken.add(candidate());
    return candidate();
  }
}

export class Naming {
  readonly names: Names;
  readonly #cells: readonly Cell[];
  readonly #nameOf = new Map<Net, string>();
  /** The named wire whose whole value a cell is, and through which others read it. */
  readonly #holders = new Map<Net, Net>();
  readonly #uses: number[];
  readonly #mustBeNamed = new Set<Net>();
  /** The operations in each visited cell's text. */
  readonly #size = new Map<Net, number>();

  constructor(module: Module) {
    this.names = new Names(module);
    this.#cells = module.cells;
    this.#uses = module.cells.map(() => 0);
    const outside = [
      ...module.instances.flatMap(({ inputs }) => Object.values(inputs)),
      ...module.memories.flatMap(({ writes }) => writes.flatMap((w) => [w.enable, w.address, w.data])),
    ];
    for (const net of outside) this.#uses[net]++;
    for (const { address } of module.memories.flatMap(({ writes }) => writes)) this.#useAsAddress(address);
    module.cells.forEach((cell, net) => {
      for (const arg of cell.args) this.#uses[arg]++;
      // Verilog can only index a name.
      if (cell.op === 'slice' || cell.op === 'signExtend') this.#mustBeNamed.add(cell.args[0]);
      if (cell.op === 'memoryRead') this.#useAsAddress(cell.args[0]);
      if (cell.name !== undefined) {
        this.#nameOf.set(net, cell.name);
        this.#size.set(net, 0);
      }
    });
  }

  nameOf(net: Net): string | undefined {
    return this.#nameOf.get(this.holderOf(net));
  }

  holderOf(net: Net): Net {
    return this.#holders.get(net) ?? net;
  }

  /**
   * Names the temporaries that `root` needs and that have none yet, and lists them in order of need.
   * `holder` is the wire that `root` is assigned to, if any.
   */
  temporariesFor(root: Net, owner: string, holder?: Net): Net[] {
    const temporaries: Net[] = [];
    const stack = [root];
    for (let net = stack.at(-1); net !== undefined; net = stack.at(-1)) {
      const { args } = this.#cells[net];
      const missing = this.#size.has(net) ? [] : args.filter((arg) => !this.#size.has(arg));
      for (const arg of missing.reverse()) stack.push(arg);
      if (missing.length > 0) continue;
      stack.pop();
      if (this.#size.has(net)) continue;
      const size = args.reduce((sum, arg) => sum + (this.#size.get(arg) ?? 0), this.#isTrivial(net) ? 0 : 1);
      const needsWire = this.#needsWire(net, size);
      this.#size.set(net, needsWire ? 0 : size);
      if (needsWire && net === root && holder !== undefined) {
        this.#holders.set(net, holder);
      } else if (needsWire) {
        this.#nameOf.set(net, this.names.fresh(`${owner}_t`));
        temporaries.push(net);
      }
    }
    return temporaries;
  }

  /** Icarus works out an address in more bits than it has, so that `a - 1` would not wrap round. */
  #useAsAddress(net: Net): void {
    const cell = this.#cells[net];
    if (cell.op === 'const' ? cell.negative : cell.op !== 'slice') this.#mustBeNamed.add(net);
  }

  #needsWire(net: Net, size: number): boolean {
    const { op } = this.#cells[net];
    // One unsigned operand beside a signed operation would make it unsigned.
    if (this.#mustBeNamed.has(net) || op === 'ltSigned' || op === 'shrSigned') return true;
    return size > LARGEST_EXPRESSION || (this.#uses[net] > 1 && !this.#isTrivial(net));
  }

  /** It reads better repeated than named: `4'd3`, `a[2]`, `~a`, `a == KIND_PAWN`. */
  #isTrivial(net: Net): boolean {
    const { op, args } = this.#cells[net];
    const isAtom = (arg: Net): boolean => this.nameOf(arg) !== undefined || this.#cells[arg].op === 'slice';
    if (op === 'eq') return isAtom(args[0]) && this.#cells[args[1]].op === 'const';
    return op === 'const' || op === 'slice' || (op === 'not' && isAtom(args[0]));
  }
}
