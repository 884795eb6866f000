/**
 * Cells as Verilog expressions. Operands always have their operator's width, so Verilog's rules for sizing an
 * expression by its context never change a value. Keeps the bits that it has read.
 */
import type { Feed, Memory, Net } from '../hdl/netlist.ts';
import { onesOf } from '../hdl/node.ts';
import type { Constants } from './constants.ts';
import type { Form } from './forms.ts';
import type { Naming } from './naming.ts';
import { literal, partFrom, partOf } from './text.ts';

const INFIX = { and: '&', or: '|', xor: '^', add: '+', sub: '-', mul: '*', shl: '<<', shr: '>>' };
const COMPARISONS = { eq: ['==', '!='], lt: ['<', '>='], ltSigned: ['<', '>='] };
const REDUCTIONS = { any: '|', all: '&', parity: '^' };
const ASSOCIATIVE = new Set(['and', 'or', 'xor', 'add']);
const SELF_CONTAINED = new Set([
  'const',
  'concat',
  'slice',
  'signExtend',
  'table',
  'memoryRead',
  'select',
  'link',
  'shrSigned',
]);
/** So many equal parts in a row are written as a replication. */
const SHORTEST_REPEAT = 3;

type Comparison = Form & { readonly op: keyof typeof COMPARISONS };

/** How the body of a generate loop reads what comes from outside it. */
export interface Links {
  /** Some bits of a link, as a text that needs no brackets. */
  part(link: Net, low: number, width: number): string;
  /** Undefined for a net that is no link. */
  feedOf(net: Net): Feed['kind'] | undefined;
  /** The integer behind a link that is the copy's position, and how many values it takes. */
  positionOf(link: Net): { name: string; count: number } | undefined;
}

export interface Surroundings {
  readonly cells: readonly Form[];
  readonly memories: readonly Memory[];
  readonly naming: Naming;
  readonly constants: Constants;
  readonly links?: Links;
}

/** Without the brackets round the whole of it, if it has them. */
function bare(text: string): string {
  return /^\([^()]*(\([^()]*\)[^()]*)*\)$/.test(text) ? text.slice(1, -1) : text;
}

export class Expressions {
  /** The bits of each named net that some expression has read. */
  readonly bitsRead = new Map<Net, bigint>();
  readonly memoriesRead = new Set<number>();
  readonly #cells: readonly Form[];
  readonly #naming: Naming;

  constructor(private readonly around: Surroundings) {
    this.#cells = around.cells;
    this.#naming = around.naming;
  }

  /** Of a net that has one. */
  nameOf(net: Net): string {
    return this.#naming.nameOf(net) ?? '';
  }

  /** The net by its name if it has one. `owner` names any table that it needs. */
  reference(net: Net, owner: string): string {
    return this.#inline(net) ? this.definition(net, owner) : this.part(net, 0, this.#cells[net].width);
  }

  assignment(target: Net, low: number, value: Net, operator: '=' | '<='): string {
    const name = this.nameOf(target);
    const bits = partOf(name, this.#cells[target].width, low, this.#cells[value].width);
    return assigned(`${bits} ${operator}`, this.reference(value, name));
  }

  anyOf(conditions: readonly Net[], owner: string): string {
    if (conditions.length === 1) return this.reference(conditions[0], owner);
    return conditions.map((net) => this.#operand(net, owner)).join(' | ');
  }

  noneOf(conditions: readonly Net[], owner: string): string {
    return conditions.length === 1
      ? this.#negation(conditions[0], owner)
      : `~(${this.anyOf(conditions, owner)})`;
  }

  /** Icarus works out an address in more bits than it has, so that only in braces does `a - 1` wrap round. */
  address(net: Net, owner: string): string {
    const text = this.reference(net, owner);
    return this.#mayOverflow(net) ? `{${text}}` : text;
  }

  #mayOverflow(net: Net): boolean {
    const cell = this.#inline(net);
    if (cell?.op === 'concat' && cell.args.length === 1) return this.#mayOverflow(cell.args[0]);
    if (cell?.op === 'mux') return cell.args.slice(1).some((arg) => this.#mayOverflow(arg));
    return cell?.op === 'const' ? cell.negative === true : cell !== undefined && !SELF_CONTAINED.has(cell.op);
  }

  /** Some bits of a net that has a name, or of a link. */
  part(net: Net, low: number, width: number): string {
    if (this.around.links && this.#inline(net)?.op === 'link') return this.around.links.part(net, low, width);
    this.noteRead(net, onesOf(width) << BigInt(low));
    return partOf(this.nameOf(net), this.#cells[net].width, low, width);
  }

  noteRead(net: Net, bits: bigint): void {
    const holder = this.#naming.holderOf(net);
    this.bitsRead.set(holder, (this.bitsRead.get(holder) ?? 0n) | bits);
  }

  /** What the cell computes, whether or not it has a name. */
  definition(net: Net, owner: string): string {
    const cell = this.#cells[net];
    const [a, b] = cell.args;
    const operand = (arg: Net): string => this.#operand(arg, owner);
    switch (cell.op) {
      case 'const':
        if (cell.label !== undefined)
          return this.around.constants.labelled(cell.label, cell.value, cell.width);
        return literal(cell.negative ? BigInt.asIntN(cell.width, cell.value) : cell.value, cell.width);
      case 'wire':
        return this.#naming.holderOf(a) === net ? this.definition(a, owner) : this.reference(a, owner);
      case 'not':
        return this.#negation(a, owner);
      case 'any':
      case 'all':
      case 'parity':
        return `${REDUCTIONS[cell.op]}${this.#primary(a, owner)}`;
      case 'eq':
      case 'lt':
      case 'ltSigned':
        return this.#comparison({ ...cell, op: cell.op }, false, owner);
      case 'shrSigned': {
        const value = this.#isOfOtherCopy(a) ? `$signed(${this.#ofShift(a, owner)})` : this.#signed(a, owner);
        // One unsigned operand beside the shift would make it unsigned too.
        return `$unsigned(${value} >>> ${this.#ofShift(b, owner)})`;
      }
      case 'shl':
      case 'shr':
        return cell.args.map((arg) => this.#ofShift(arg, owner)).join(` ${INFIX[cell.op]} `);
      case 'mux':
        return this.#conditional(cell, owner);
      case 'concat':
        return this.#concatenation(cell.args, owner);
      case 'slice':
        return this.part(a, cell.low, cell.width);
      case 'select': {
        // A copy of a loop in which the index is constant reads only some of the bits.
        const mayBePartial =
          !this.#inline(a) && this.#feedsOf(b).some((feed) => feed !== 'shared' && feed !== 'element');
        const whole = mayBePartial ? this.nameOf(a) : this.reference(a, owner);
        return partFrom(whole, this.address(b, owner), cell.width);
      }
      case 'signExtend': {
        const { width } = this.#cells[a];
        const sign = this.part(a, width - 1, 1);
        return `{${cell.width - width > 1 ? `{${cell.width - width}{${sign}}}` : sign}, ${operand(a)}}`;
      }
      case 'table': {
        const position = this.#positionOf(a);
        if (position) return this.around.constants.entryAt(cell, position.name, position.count, owner);
        return this.around.constants.entry(cell, this.address(a, owner), this.#cells[a].width, owner);
      }
      case 'memoryRead':
        this.memoriesRead.add(cell.memory);
        return `${this.around.memories[cell.memory].name}[${this.address(a, owner)}]`;
      case 'link':
        return bare(this.around.links?.part(net, 0, cell.width) ?? '');
      case 'input':
      case 'register':
      case 'variable':
      case 'instanceOutput':
        return this.reference(net, owner);
      default: {
        const first = this.#inline(a);
        if (cell.op === 'sub' && first?.op === 'const' && first.value === 0n)
          return `-${this.#primary(b, owner)}`;
        const continues = (arg: Net): boolean =>
          ASSOCIATIVE.has(cell.op) && this.#inline(arg)?.op === cell.op;
        return cell.args
          .map((arg) => (continues(arg) ? this.definition(arg, owner) : operand(arg)))
          .join(` ${INFIX[cell.op]} `);
      }
    }
  }

  /** The cell, if it is written inside its user's expression. */
  #inline(net: Net): Form | undefined {
    return this.#naming.nameOf(net) === undefined ? this.#cells[net] : undefined;
  }

  #positionOf(net: Net): ReturnType<Links['positionOf']> {
    return this.#inline(net) && this.around.links?.positionOf(net);
  }

  #isOfOtherCopy(net: Net): boolean {
    const feed = this.#inline(net) && this.around.links?.feedOf(net);
    return feed === 'neighbour' || feed === 'child';
  }

  /** Without the braces, Icarus writes a broken image for a shift that reads a constant wire of a later copy. */
  #ofShift(net: Net, owner: string): string {
    const text = this.#operand(net, owner);
    return this.#isOfOtherCopy(net) ? `{${text}}` : text;
  }

  /** The kinds of link that a net depends on within a cycle. */
  #feedsOf(net: Net): Feed['kind'][] {
    const cone = new Set(this.around.links ? [net] : []);
    for (const each of cone) {
      const { op, args } = this.#cells[each];
      if (op !== 'register') for (const arg of args) cone.add(arg);
    }
    return [...cone].flatMap((each) => this.around.links?.feedOf(each) ?? []);
  }

  #isPrimary(net: Net, text: string): boolean {
    const cell = this.#inline(net);
    if (cell?.op === 'link') return !text.includes(' ? ');
    return cell === undefined || (SELF_CONTAINED.has(cell.op) && !text.startsWith('-'));
  }

  #primary(net: Net, owner: string): string {
    const text = this.reference(net, owner);
    return this.#isPrimary(net, text) ? text : `(${text})`;
  }

  #operand(net: Net, owner: string): string {
    const cell = this.#inline(net);
    if (cell?.op !== 'not' || this.#asComparison(cell.args[0])) return this.#primary(net, owner);
    const inverted = this.#inline(cell.args[0]);
    return inverted?.op === 'not' ? this.#operand(inverted.args[0], owner) : this.reference(net, owner);
  }

  #concatenation(parts: readonly Net[], owner: string): string {
    if (parts.length === 1) return this.#primary(parts[0], owner);
    const texts: string[] = [];
    for (let start = 0, end = 1; start < parts.length; start = end++) {
      while (parts.at(end) === parts[start]) end++;
      if (end - start < SHORTEST_REPEAT) end = start + 1;
      // Commas set the parts apart well enough, unless one is a choice.
      const isChoice = this.#inline(parts[start])?.op === 'mux';
      const text = isChoice ? this.#primary(parts[start], owner) : this.reference(parts[start], owner);
      texts.push(end - start > 1 ? `{${end - start}{${text}}}` : text);
    }
    return texts.length === 1 ? texts[0] : `{${texts.reverse().join(', ')}}`;
  }

  #asComparison(net: Net): Comparison | undefined {
    const cell = this.#inline(net);
    return cell?.op === 'eq' || cell?.op === 'lt' || cell?.op === 'ltSigned'
      ? { ...cell, op: cell.op }
      : undefined;
  }

  #signed(net: Net, owner: string): string {
    const cell = this.#inline(net);
    if (cell?.op === 'const' && cell.label === undefined && cell.width > 1 && cell.width <= 64) {
      const value = BigInt.asIntN(cell.width, cell.value);
      return value < 0n ? `-${cell.width}'sd${-value}` : `${cell.width}'sd${value}`;
    }
    return `$signed(${this.reference(net, owner)})`;
  }

  #comparison({ op, args }: Comparison, isNegated: boolean, owner: string): string {
    const asInteger = (net: Net): string | undefined => {
      const cell = this.#inline(net);
      return cell?.op === 'const' ? String(cell.value) : this.#positionOf(net)?.name;
    };
    const isOfPosition =
      op !== 'ltSigned' && args.every((net) => this.#inline(net)?.op === 'const' || this.#positionOf(net));
    // Linters reject an unsigned comparison that can only go one way, even in just one copy of a loop.
    const mayBeDecided = op === 'lt' && args.some((net) => this.#feedsOf(net).length > 0);
    const side = (net: Net): string | undefined => {
      if (isOfPosition && this.around.links) return asInteger(net);
      if (mayBeDecided) return `$signed({1'b0, ${this.reference(net, owner)}})`;
      return op === 'ltSigned' ? this.#signed(net, owner) : this.#operand(net, owner);
    };
    return args.map(side).join(` ${COMPARISONS[op][Number(isNegated)]} `);
  }

  #negation(net: Net, owner: string): string {
    const [comparison, cell] = [this.#asComparison(net), this.#inline(net)];
    if (cell?.op === 'not') return this.reference(cell.args[0], owner);
    return comparison ? this.#comparison(comparison, true, owner) : `~${this.#primary(net, owner)}`;
  }

  /** A chain of choices gets a line for each. */
  #conditional(first: Form, owner: string): string {
    const arms: string[] = [];
    let rest = first.args[2];
    for (let cell: Form | undefined = first; cell?.op === 'mux'; cell = this.#inline(rest)) {
      arms.push(`${this.#operand(cell.args[0], owner)} ? ${this.#operand(cell.args[1], owner)} :`);
      rest = cell.args[2];
    }
    return [...arms, this.#operand(rest, owner)].join(arms.length > 1 ? '\n' : ' ');
  }
}

/** `left` ends with its operator. A value of several lines starts on a line of its own. */
export function assigned(left: string, value: string): string {
  return `${left}${value.includes('\n') ? '\n' : ' '}${value};`;
}
