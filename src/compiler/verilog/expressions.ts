/**
 * Cells as Verilog expressions. Operands always have their operator's width, so Verilog's rules for sizing an
 * expression by its context never change a value. Keeps the tables, constants and bits that it has used.
 */
import type { Cell, Module, Net } from '../hdl/netlist.ts';
import { onesOf } from '../hdl/node.ts';
import type { Naming } from './naming.ts';
import { indent, literal, partOf, range, statement } from './text.ts';

const INFIX = {
  and: '&',
  or: '|',
  xor: '^',
  add: '+',
  sub: '-',
  mul: '*',
  eq: '==',
  lt: '<',
  shl: '<<',
  shr: '>>',
};
const NEGATED = { eq: '!=', lt: '>=' };
const REDUCTIONS = { any: '|', all: '&', parity: '^' };
const ASSOCIATIVE = new Set(['and', 'or', 'xor', 'add']);
const SELF_CONTAINED = new Set(['const', 'concat', 'slice', 'signExtend', 'table', 'memoryRead']);

const order = <T>(a: T, b: T): number => Number(a > b) - Number(a < b);
/** `KIND` for `KIND_PAWN`. */
const familyOf = (label: string): string => label.split('_')[0];

export class Expressions {
  /** The bits of each named net that some expression has read. */
  readonly bitsRead = new Map<Net, bigint>();
  readonly #constants = new Map<string, { name: string; cell: Cell & { op: 'const' } }>();
  readonly #tables = new Map<string, { name: string; lines: string[] }>();
  #tableIndex: string | undefined;

  constructor(
    private readonly module: Module,
    private readonly naming: Naming,
  ) {}

  get localparams(): string[] {
    return [...this.#constants.values()]
      .sort(
        (a, b) =>
          order(familyOf(a.name), familyOf(b.name)) ||
          order(a.cell.value, b.cell.value) ||
          order(a.name, b.name),
      )
      .map(
        ({ name, cell }) => `localparam ${range(cell.width)}${name} = ${literal(cell.value, cell.width)};`,
      );
  }

  get functions(): string[][] {
    return [...this.#tables.values()].map(({ lines }) => lines);
  }

  /** The net by its name if it has one. `owner` names any table that it needs. */
  reference(net: Net, owner: string): string {
    const { width } = this.module.cells[net];
    return this.naming.nameOf(net) === undefined ? this.definition(net, owner) : this.#part(net, 0, width);
  }

  /** What the cell computes, whether or not it has a name. */
  definition(net: Net, owner: string): string {
    const cell = this.module.cells[net];
    const [a, b] = cell.args;
    const operand = (arg: Net): string => this.#operand(arg, owner);
    switch (cell.op) {
      case 'const':
        return this.#constant(cell);
      case 'wire':
        return this.naming.holderOf(a) === net ? this.definition(a, owner) : this.reference(a, owner);
      case 'not':
        return this.#negation(a, owner);
      case 'any':
      case 'all':
      case 'parity':
        return `${REDUCTIONS[cell.op]}${this.#primary(a, owner)}`;
      case 'ltSigned':
        return `$signed(${this.reference(a, owner)}) < $signed(${this.reference(b, owner)})`;
      case 'shrSigned':
        return `$signed(${this.reference(a, owner)}) >>> ${operand(b)}`;
      case 'mux':
        return this.#conditional(cell, owner);
      case 'concat':
        return `{${cell.args
          .map((arg) => this.#element(arg, owner))
          .reverse()
          .join(', ')}}`;
      case 'slice':
        return this.#part(a, cell.low, cell.width);
      case 'signExtend': {
        const { width } = this.module.cells[a];
        return `{{${cell.width - width}{${this.#part(a, width - 1, 1)}}}, ${operand(a)}}`;
      }
      case 'table':
        return `${this.#table(cell, owner)}(${this.reference(a, owner)})`;
      case 'memoryRead':
        return `${this.module.memories[cell.memory].name}[${this.reference(a, owner)}]`;
      case 'input':
      case 'register':
      case 'instanceOutput':
        return this.reference(net, owner);
      default: {
        const first = this.inlineCell(a);
        if (cell.op === 'sub' && first?.op === 'const' && first.value === 0n)
          return `-${this.#primary(b, owner)}`;
        const continues = (arg: Net): boolean =>
          ASSOCIATIVE.has(cell.op) && this.inlineCell(arg)?.op === cell.op;
        return cell.args
          .map((arg) => (continues(arg) ? this.definition(arg, owner) : operand(arg)))
          .join(` ${INFIX[cell.op]} `);
      }
    }
  }

  /** The cell, if it is written inside its user's expression. */
  inlineCell(net: Net): Cell | undefined {
    return this.naming.nameOf(net) === undefined ? this.module.cells[net] : undefined;
  }

  #part(net: Net, low: number, width: number): string {
    const holder = this.naming.holderOf(net);
    this.bitsRead.set(holder, (this.bitsRead.get(holder) ?? 0n) | (onesOf(width) << BigInt(low)));
    return partOf(this.naming.nameOf(net) ?? '', this.module.cells[net].width, low, width);
  }

  #primary(net: Net, owner: string): string {
    const cell = this.inlineCell(net);
    const text = this.reference(net, owner);
    return cell === undefined || (SELF_CONTAINED.has(cell.op) && !text.startsWith('-')) ? text : `(${text})`;
  }

  #operand(net: Net, owner: string): string {
    const cell = this.inlineCell(net);
    const isInversion = cell?.op === 'not' && !this.#comparison(cell.args[0]);
    return isInversion ? this.reference(net, owner) : this.#primary(net, owner);
  }

  /** Commas set a concatenation's parts apart well enough, unless one is a choice. */
  #element(net: Net, owner: string): string {
    return this.inlineCell(net)?.op === 'mux' ? this.#primary(net, owner) : this.reference(net, owner);
  }

  #comparison(net: Net): { symbol: string; args: readonly Net[] } | undefined {
    const cell = this.inlineCell(net);
    return cell?.op === 'eq' || cell?.op === 'lt' ? { symbol: NEGATED[cell.op], args: cell.args } : undefined;
  }

  #negation(net: Net, owner: string): string {
    const comparison = this.#comparison(net);
    if (comparison === undefined) return `~${this.#primary(net, owner)}`;
    return comparison.args.map((arg) => this.#operand(arg, owner)).join(` ${comparison.symbol} `);
  }

  /** A chain of choices gets a line for each. */
  #conditional(first: Cell, owner: string): string {
    const arms: string[] = [];
    let rest = first.args[2];
    for (let cell: Cell | undefined = first; cell?.op === 'mux'; cell = this.inlineCell(rest)) {
      arms.push(`${this.#operand(cell.args[0], owner)} ? ${this.#operand(cell.args[1], owner)} :`);
      rest = cell.args[2];
    }
    return [...arms, this.#operand(rest, owner)].join(arms.length > 1 ? '\n' : ' ');
  }

  #constant(cell: Cell & { op: 'const' }): string {
    if (cell.negative) return `-${literal(BigInt.asUintN(cell.width, -cell.value), cell.width)}`;
    if (cell.label === undefined) return literal(cell.value, cell.width);
    const key = `${cell.label} ${cell.width} ${cell.value}`;
    const name =
      this.#constants.get(key)?.name ?? this.naming.names.fresh(cell.label.replace(/^(?=\d)/, '_'));
    this.#constants.set(key, { name, cell });
    return name;
  }

  /** A function, since unlike `always @*` it is also evaluated when its argument never changes. */
  #table({ values, width, args }: Cell & { op: 'table' }, owner: string): string {
    const indexWidth = this.module.cells[args[0]].width;
    const key = `${indexWidth} ${width} ${values.join()}`;
    const known = this.#tables.get(key);
    if (known !== undefined) return known.name;
    const name = this.naming.names.fresh(`${owner}_table`);
    const index = (this.#tableIndex ??= this.naming.names.fresh('table_index'));
    const arms = values.flatMap((value, at) =>
      statement(`${literal(BigInt(at), indexWidth)}: ${name} = ${literal(value, width)};`),
    );
    if (values.length < 2 ** indexWidth) arms.push(`default: ${name} = ${literal(0n, width)};`);
    const body = indent([`case (${index})`, ...indent(arms), 'endcase']);
    const lines = [
      `function ${range(width)}${name}(input ${range(indexWidth)}${index});`,
      ...body,
      'endfunction',
    ];
    this.#tables.set(key, { name, lines });
    return name;
  }
}
