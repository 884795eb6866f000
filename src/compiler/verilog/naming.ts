/** Decides which cells of a body get a wire of their own, and which are written inside another's expression. */
import type { Net } from '../hdl/netlist.ts';
import type { Form } from './forms.ts';
import { describe, type Names } from './names.ts';

/** Past this many operations an expression is cut, for the sake of the parsers' stacks. */
const LARGEST_EXPRESSION = 256;

/** What is read apart from the definitions of named wires, with a net for each time. */
export interface Uses {
  readonly read: readonly Net[];
  /** These can only be reached by a name. */
  readonly byName: readonly Net[];
  /** Links that stand for the whole of a name outside the loop. */
  readonly aliases: readonly Net[];
}

export class Naming {
  readonly #nameOf = new Map<Net, string>();
  /** The named wire whose whole value a cell is, and through which others read it. */
  readonly #holders = new Map<Net, Net>();
  readonly #uses = new Map<Net, number>();
  readonly #mustBeNamed: Set<Net>;
  /** The operations in each visited cell's text. */
  readonly #size = new Map<Net, number>();

  constructor(
    private readonly cells: readonly Form[],
    private readonly names: Names,
    { read, byName, aliases }: Uses,
  ) {
    this.#mustBeNamed = new Set(byName);
    const reads = [...read, ...byName];
    cells.forEach(({ op, name, args }, net) => {
      if (name === undefined) return;
      this.#nameOf.set(net, name);
      this.#size.set(net, 0);
      if (op === 'wire') reads.push(args[0]);
    });
    for (const net of reads) {
      const uses = this.#uses.get(net) ?? 0;
      this.#uses.set(net, uses + 1);
      const { op, name, args } = cells[net];
      if (uses > 0 || name !== undefined) continue;
      for (const arg of args) reads.push(arg);
      // Verilog can only index a name. A link is a name or a part of one, and so has its own fixed parts.
      const isSliced = (op === 'slice' || op === 'signExtend') && cells[args[0]].op !== 'link';
      if (isSliced || (op === 'select' && !aliases.includes(args[0]))) this.#mustBeNamed.add(args[0]);
    }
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
      const { args } = this.cells[net];
      const missing = this.#size.has(net) ? [] : args.filter((arg) => !this.#size.has(arg));
      for (const arg of missing.reverse()) stack.push(arg);
      if (missing.length > 0) continue;
      stack.pop();
      if (this.#size.has(net)) continue;
      const size = args.reduce((sum, arg) => sum + (this.#size.get(arg) ?? 0), this.#isAtom(net) ? 0 : 1);
      const isShared = (this.#uses.get(net) ?? 0) > 1;
      const needsWire =
        this.#mustBeNamed.has(net) || size > LARGEST_EXPRESSION || (isShared && !this.#isTrivial(net));
      this.#size.set(net, needsWire ? 0 : size);
      if (needsWire && net === root && holder !== undefined) {
        this.#holders.set(net, holder);
      } else if (needsWire) {
        const name = isShared ? describe(this.cells, (each) => this.nameOf(each), net) : `${owner}_t`;
        this.#nameOf.set(net, this.names.fresh(name));
        temporaries.push(net);
      }
    }
    return temporaries;
  }

  /** `a`, `4'd3`, `a[2]`, `~a`. */
  #isAtom(net: Net): boolean {
    const { op, args } = this.cells[net];
    if (this.nameOf(net) !== undefined) return true;
    return op === 'const' || op === 'slice' || op === 'link' || (op === 'not' && this.#isAtom(args[0]));
  }

  /** It reads better repeated than named: an atom, one that is widened, `a & b` or `a == KIND_PAWN`. */
  #isTrivial(net: Net): boolean {
    const { op, args } = this.cells[net];
    if (this.#isAtom(net)) return true;
    if (op === 'not') return this.cells[args[0]].op === 'eq' && this.#isTrivial(args[0]);
    if (args.length > 2 || !args.every((arg) => this.#isAtom(arg))) return false;
    return op === 'eq'
      ? this.cells[args[1]].op === 'const'
      : ['and', 'or', 'concat', 'signExtend'].includes(op);
  }
}
