import type { Cell, Net } from '../../hdl/netlist.ts';
import { ones, range, WORD } from '../graph/graph.ts';
import type { Logic } from './logic.ts';
import type { Family } from './families.ts';

export function maskOf(positions: readonly number[]): bigint {
  return positions.reduce((mask, position) => mask | (1n << BigInt(position)), 0n);
}

/** Adds operations on whole words to the cells of a module. */
export class Words {
  constructor(readonly cells: Cell[]) {}

  add(cell: Cell): Net {
    return this.cells.push(cell) - 1;
  }

  constant(value: bigint, width = WORD): Net {
    return this.add({ op: 'const', value, width, args: [] });
  }

  /** A constant for a family. When all its members want a one, so may the unused bits, which folds better. */
  constantFor(family: Family, isOne: (net: Net) => boolean): Net {
    const positions = [...family].flatMap(([position, net]) => (isOne(net) ? [position] : []));
    return this.constant(positions.length === family.size ? ones(WORD) : maskOf(positions));
  }

  slice(net: Net, low: number, width: number): Net {
    return this.add({ op: 'slice', low, width, args: [net] });
  }

  logic(op: 'not' | 'and' | 'or' | 'xor', ...args: Net[]): Net {
    return this.add({ op, width: WORD, args });
  }

  fold(op: 'and' | 'or' | 'xor', words: readonly Net[]): Net {
    return words.reduce((result, word) => this.logic(op, result, word));
  }

  /** Towards the high end, or the low end if negative. */
  shift(word: Net, distance: number): Net {
    if (distance === 0) return word;
    const amount = this.constant(BigInt(Math.abs(distance)), Math.log2(WORD));
    return this.add({ op: distance > 0 ? 'shl' : 'shr', width: WORD, args: [word, amount] });
  }

  /** Up to a word of a value from bit `low` on, filled up with zeros. */
  widen(net: Net, low: number): Net {
    const width = Math.min(WORD, this.cells[net].width - low);
    const part = this.slice(net, low, width);
    return width === WORD
      ? part
      : this.add({ op: 'concat', width: WORD, args: [part, this.constant(0n, WORD - width)] });
  }

  /** Bit by bit. */
  choose(select: Net, whenOne: Net, whenZero: Net): Net {
    return this.logic('xor', whenZero, this.logic('and', select, this.logic('xor', whenOne, whenZero)));
  }

  /** A word for each bit of a family's result, from a word for each bit of its args. */
  evaluate(logic: Logic, family: Family, operands: readonly Net[]): Net[] {
    const [first] = family.values();
    const { op, width } = this.cells[first];
    const half = operands.length / 2;
    const pairwise = (each: 'and' | 'or' | 'xor'): Net[] =>
      range(half).map((bit) => this.logic(each, operands[bit], operands[half + bit]));
    switch (op) {
      case 'not':
        return operands.map((word) => this.logic('not', word));
      case 'and':
      case 'or':
      case 'xor':
        return pairwise(op);
      case 'any':
        return [this.fold('or', operands)];
      case 'all':
        return [this.fold('and', operands)];
      case 'parity':
        return [this.fold('xor', operands)];
      case 'eq':
        return [this.logic('not', this.fold('or', pairwise('xor')))];
      case 'mux':
        return range(width).map((bit) =>
          this.choose(operands[0], operands[1 + bit], operands[1 + width + bit]),
        );
      default:
        return range(width).map((bit) => this.lookUp(logic, family, operands, bit));
    }
  }

  /** Each member may have a table of its own: the leaves of the tree hold them side by side. */
  private lookUp(logic: Logic, family: Family, index: readonly Net[], bit: number): Net {
    const leaves = range(2 ** index.length).map((entry) =>
      this.constantFor(family, (net) => (((logic.tableOf(net)?.at(entry) ?? 0n) >> BigInt(bit)) & 1n) === 1n),
    );
    const narrow = (level: Net[], select: Net): Net[] =>
      range(level.length / 2).map((pair) => this.choose(select, level[2 * pair + 1], level[2 * pair]));
    return index.reduce(narrow, leaves)[0];
  }
}
