/** How one body of a generate loop names its position, its neighbours, its children and what lies outside. */
import type { Axis, Feed, Generate, LoopBody, Net } from '../hdl/netlist.ts';
import { onesOf } from '../hdl/node.ts';
import { firstLeafOf } from '../hdl/unroll.ts';
import type { Expressions, Links } from './expressions.ts';
import type { Names } from './names.ts';
import { literal, partFrom, partOf } from './text.ts';

/** The loop, and what its text is written in. */
export interface Setting {
  readonly generate: Generate;
  readonly genvar: string;
  readonly names: Names;
  readonly outer: Expressions;
}

const plus = (name: string, offset: number): string =>
  offset === 0 ? name : `${name} ${offset < 0 ? '-' : '+'} ${Math.abs(offset)}`;

export class LoopLinks implements Links {
  /** The `localparam`s of the positions that the body has used. */
  readonly positions = new Map<string, string>();
  /** Of each result, the bits that a branch has read from its lower and from its upper child. */
  readonly childBitsRead = new Map<number, [bigint, bigint]>();
  readonly #feeds: ReadonlyMap<Net, Feed>;

  constructor(
    private readonly setting: Setting,
    private readonly body: LoopBody,
    private readonly nameOf: (net: Net) => string,
  ) {
    this.#feeds = new Map(body.feeds.map((feed) => [feed.link, feed]));
  }

  feedOf(net: Net): Feed['kind'] | undefined {
    return this.#feeds.get(net)?.kind;
  }

  positionOf(link: Net): { name: string; count: number } | undefined {
    const feed = this.#feeds.get(link);
    return feed?.kind === 'position' ? this.#position(feed.axis) : undefined;
  }

  part(link: Net, low: number, width: number): string {
    const { generate, genvar, outer } = this.setting;
    const [feed, whole] = [this.#feeds.get(link), this.body.cells[link].width];
    switch (feed?.kind) {
      case undefined:
        throw new Error(`A link of ${generate.name} has no feed.`);
      case 'shared':
        return outer.part(feed.outer, low, width);
      case 'position':
        return partOf(this.#position(feed.axis).name, Infinity, low, width);
      case 'element': {
        const { name, count } = this.#position(feed.axis);
        for (let copy = 0; copy < count; copy++)
          outer.noteRead(feed.outer, onesOf(width) << BigInt(copy * whole + low));
        return partFrom(
          outer.nameOf(feed.outer),
          plus(whole === 1 ? name : `${whole} * ${name}`, low),
          width,
        );
      }
      case 'neighbour':
        return this.#neighbour(feed, partOf(this.nameOf(feed.net), whole, low, width), width);
      case 'child': {
        const read = this.childBitsRead.get(feed.result) ?? [0n, 0n];
        read[feed.side] |= onesOf(width) << BigInt(low);
        this.childBitsRead.set(feed.result, read);
        const name = generate.form === 'tree' ? generate.names[feed.result] : '';
        return partOf(`${generate.name}[${plus(`2 * ${genvar}`, feed.side)}].${name}`, whole, low, width);
      }
    }
  }

  #position(axis: Axis): { name: string; count: number } {
    const { generate, genvar, names } = this.setting;
    const declared = (wanted: string, value: string, count: number): { name: string; count: number } => {
      const name = names.reused(wanted, `${wanted} of ${genvar}`);
      this.positions.set(name, value);
      return { name, count };
    };
    if (generate.form === 'tree') {
      const { leaves } = generate;
      const shift = leaves - firstLeafOf(leaves);
      return declared(
        'LEAF',
        shift === 0 ? plus(genvar, -leaves) : `(${plus(genvar, shift)}) % ${leaves}`,
        leaves,
      );
    }
    const { rows, columns } = generate;
    if (axis === 'index' || rows === 1 || columns === 1) return { name: genvar, count: rows * columns };
    return axis === 'row'
      ? declared('ROW', `${genvar} / ${columns}`, rows)
      : declared('COLUMN', `${genvar} % ${columns}`, columns);
  }

  /** Past an edge the index wraps round, since it must name some copy even where that is not read. */
  #neighbour({ rows, columns }: Feed & { kind: 'neighbour' }, signal: string, width: number): string {
    const { generate, genvar } = this.setting;
    const { count } = this.#position('index');
    const isInside = Object.entries({ row: rows, column: columns }).flatMap(([axis, step]) => {
      if (step === 0) return [];
      const line = this.#position(axis === 'row' ? 'row' : 'column');
      return step < 0 ? `${line.name} > ${-step - 1}` : `${line.name} < ${line.count - step}`;
    });
    const offset = rows * (generate.form === 'grid' ? generate.columns : 0) + columns;
    const index =
      count === firstLeafOf(count)
        ? `(${plus(genvar, offset)}) & ${count - 1}`
        : `(${plus(genvar, (offset + count) % count)}) % ${count}`;
    return `(${isInside.join(' && ')} ? ${generate.name}[${index}].${signal} : ${literal(0n, width)})`;
  }
}
