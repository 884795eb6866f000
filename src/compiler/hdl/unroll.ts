/** Makes every copy of a generate loop's body, under the names that Verilog gives them: `square[28].cell`. */
import type { Assertion, Axis, Body, Cell, Feed, Generate, Instance, LoopBody, Memory } from './netlist.ts';
import type { Module, Net } from './netlist.ts';

/** A tree's nodes count from 1, the root. Node n joins 2n and 2n + 1, and the first leaf has this number. */
export function firstLeafOf(leaves: number): number {
  return 2 ** Math.ceil(Math.log2(leaves));
}

/** One copy of a loop's body, and the first of its cells in the whole. */
interface Copy {
  readonly body: LoopBody;
  readonly base: Net;
  readonly place: Readonly<Record<Axis, number>>;
}

class Unrolled {
  readonly cells: Cell[] = [];
  readonly memories: Memory[] = [];
  readonly instances: Instance[] = [];
  readonly assertions: Assertion[] = [];

  /** Adds a body, whose links from outside are still to be connected, and gives its first net. */
  add({ cells, memories, instances, assertions = [], generates = [] }: Body, prefix: string): Net {
    const base = this.cells.length;
    for (const cell of cells) {
      const moved = { args: cell.args.map((arg) => base + arg), name: cell.name && prefix + cell.name };
      if (cell.op === 'memoryRead')
        this.cells.push({ ...cell, ...moved, memory: this.memories.length + cell.memory });
      else if (cell.op !== 'instanceOutput') this.cells.push({ ...cell, ...moved });
      else this.cells.push({ ...cell, ...moved, instance: this.instances.length + cell.instance });
    }
    for (const memory of memories) this.memories.push(movedMemory(memory, prefix, base));
    for (const instance of instances) {
      const inputs = Object.entries(instance.inputs).map(([port, net]) => [port, base + net] as const);
      this.instances.push({ ...instance, name: prefix + instance.name, inputs: Object.fromEntries(inputs) });
    }
    for (const { fails, message } of assertions) this.assertions.push({ fails: base + fails, message });
    for (const generate of generates) {
      if (generate.form === 'grid') this.#addGrid(generate, prefix + generate.name, base);
      else this.#addTree(generate, prefix + generate.name, base);
    }
    return base;
  }

  #addGrid({ rows, columns, body, results }: Generate & { form: 'grid' }, name: string, outer: Net): void {
    const copies = Array.from({ length: rows * columns }, (_, index): Copy => {
      const place = { index, row: Math.floor(index / columns), column: index % columns };
      return { body, base: this.add(body, `${name}[${index}].`), place };
    });
    for (const copy of copies) {
      this.#feed(copy, outer, (feed) => {
        if (feed.kind !== 'neighbour') return undefined;
        const [row, column] = [copy.place.row + feed.rows, copy.place.column + feed.columns];
        const isInside = row >= 0 && row < rows && column >= 0 && column < columns;
        return isInside ? copies[row * columns + column].base + feed.net : undefined;
      });
    }
    results.forEach((link, result) => {
      const args = copies.map(({ base }) => base + body.results[result]);
      this.cells[outer + link] = { ...this.cells[outer + link], op: 'concat', args };
    });
  }

  #addTree(
    { leaves, names, leaf, branch, results }: Generate & { form: 'tree' },
    name: string,
    outer: Net,
  ): void {
    const resultsOf = new Map<number, Net[]>();
    for (let node = 2 * leaves - 1; node >= 1; node--) {
      const [body, part] = node < leaves ? [branch, 'branch'] : [leaf, 'leaf'];
      const base = this.add(body, `${name}[${node}].${part}.`);
      const index = (node + leaves - firstLeafOf(leaves)) % leaves;
      this.#feed({ body, base, place: { index, row: 0, column: index } }, outer, (feed) =>
        feed.kind === 'child' ? resultsOf.get(2 * node + feed.side)?.[feed.result] : undefined,
      );
      const wires = body.results.map((net, result) => {
        const wire = {
          width: body.cells[net].width,
          args: [base + net],
          name: `${name}[${node}].${names[result]}`,
        };
        return this.cells.push({ op: 'wire', ...wire }) - 1;
      });
      resultsOf.set(node, wires);
    }
    resultsOf.get(1)?.forEach((net, result) => {
      const link = outer + results[result];
      this.cells[link] = { ...this.cells[link], op: 'wire', args: [net] };
    });
  }

  /** `ofOtherCopy` gives the net behind a neighbour or a child, if there is one. */
  #feed({ body, base, place }: Copy, outer: Net, ofOtherCopy: (feed: Feed) => Net | undefined): void {
    const cellFor = (feed: Feed, width: number): Cell => {
      if (feed.kind === 'position') return { op: 'const', value: BigInt(place[feed.axis]), width, args: [] };
      if (feed.kind === 'element')
        return { op: 'slice', low: width * place[feed.axis], width, args: [outer + feed.outer] };
      const net = feed.kind === 'shared' ? outer + feed.outer : ofOtherCopy(feed);
      return net === undefined
        ? { op: 'const', value: 0n, width, args: [] }
        : { op: 'wire', width, args: [net] };
    };
    for (const feed of body.feeds) this.cells[base + feed.link] = cellFor(feed, body.cells[feed.link].width);
    // A table by position is a constant of the copy, as it is to any tool that reads the Verilog.
    body.cells.forEach((cell, net) => {
      const index = cell.op === 'table' ? this.cells[base + cell.args[0]] : undefined;
      if (cell.op !== 'table' || index?.op !== 'const') return;
      const value = cell.values.at(Number(index.value)) ?? 0n;
      this.cells[base + net] = { op: 'const', value, width: cell.width, args: [] };
    });
  }
}

/** The memory of a body whose cells now start at `base`. */
export function movedMemory(memory: Memory, prefix: string, base: Net): Memory {
  const writes = memory.writes.map(({ enable, address, data, mask }) => ({
    enable: base + enable,
    address: base + address,
    data: base + data,
    mask: mask === undefined ? undefined : base + mask,
  }));
  return { ...memory, name: prefix + memory.name, writes };
}

/** The same module with no generate loop. Its own nets keep their numbers. */
export function unroll(module: Module): Module {
  if (module.generates === undefined) return module;
  const whole = new Unrolled();
  whole.add(module, '');
  return { ...module, ...whole, generates: undefined };
}
