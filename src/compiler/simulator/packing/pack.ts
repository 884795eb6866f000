/**
 * Rewrites a flat module so that up to 64 like cells are computed by one word operation for each bit of their
 * result, with shifts for the wiring between neighbours. The cells themselves become slices of those words,
 * which cost nothing unless something else reads them.
 */
import type { Module, Net } from '../../hdl/netlist.ts';
import type { FlatInstance } from '../flatten.ts';
import { range, WORD } from '../graph/graph.ts';
import { groupBy } from '../graph/lists.ts';
import { Families, type Family } from './families.ts';
import { Logic, type Place } from './logic.ts';
import { planStages } from './stages.ts';
import { maskOf, Words } from './words.ts';

/** A bit that a word needs at `position`. */
interface Wanted extends Place {
  readonly position: number;
}

export function packLikeCells(flat: Module, instances: readonly FlatInstance[]): Module {
  const logic = new Logic(flat);
  const packer = new Packer(logic, new Families(logic, instances));
  return { ...flat, cells: packer.words.cells };
}

class Packer {
  readonly words: Words;
  /** A word for each bit of a family's result. In a ring it is that of the latest sweep. */
  private readonly results = new Map<Family, Net[]>();

  constructor(
    private readonly logic: Logic,
    private readonly families: Families,
  ) {
    this.words = new Words([...logic.cells]);
    const registers: Family[] = [];
    for (const stage of planStages(logic, families)) {
      for (const family of range(stage.sweeps).flatMap(() => stage.families)) {
        const [first] = family.values();
        const { op, width } = logic.cells[first];
        if (op === 'register') registers.push(family);
        this.results.set(
          family,
          op === 'register'
            ? range(width).map((bit) => this.register(family, bit))
            : this.words.evaluate(logic, family, this.operandsOf(family)),
        );
      }
    }
    for (const family of registers) this.connectRegisters(family);
    for (const [family, results] of this.results) this.unpack(family, results);
  }

  private register(family: Family, bit: number): Net {
    const startsHigh = ([, net]: [number, Net]): boolean => {
      const cell = this.logic.cells[net];
      return cell.op === 'register' && (((cell.initial ?? 0n) >> BigInt(bit)) & 1n) === 1n;
    };
    const initial = maskOf([...family].filter(startsHigh).map(([position]) => position));
    return this.words.add({ op: 'register', initial, width: WORD, args: [] });
  }

  /** Unused bits are cleared, or their changes would wake the readers for nothing. */
  private connectRegisters(family: Family): void {
    const { words } = this;
    const used = words.constant(maskOf([...family.keys()]));
    const nexts = this.operandsOf(family).map((next) => words.logic('and', next, used));
    this.results
      .get(family)
      ?.forEach((net, bit) => (words.cells[net] = { ...words.cells[net], args: [nexts[bit]] }));
  }

  private unpack(family: Family, results: readonly Net[]): void {
    const { words } = this;
    for (const [position, net] of family) {
      const { width, name, source } = words.cells[net];
      words.cells[net] = {
        op: 'concat',
        width,
        args: results.map((word) => words.slice(word, position, 1)),
        name,
        source,
      };
    }
  }

  private operandsOf(family: Family): Net[] {
    const members = [...family].map(([position, net]) =>
      this.logic.operandsOf(net).map((place) => ({ ...place, position })),
    );
    return members[0].map((_, bit) =>
      this.gather(
        family,
        members.map((operands) => operands[bit]),
      ),
    );
  }

  /** One word with each wanted bit in its position, and anything at all in the other positions. */
  private gather(family: Family, wanted: readonly Wanted[]): Net {
    const { words, logic } = this;
    const high = new Set(
      wanted.filter((bit) => logic.constantAt(bit)).map(({ position }) => family.get(position)),
    );
    const terms = [words.constantFor(family, (net) => high.has(net))];
    const variable = wanted.filter((bit) => logic.constantAt(bit) === undefined);
    const uses = [...groupBy(variable, ({ net, index }) => `${net} ${index}`).values()];
    const maskFor = (bits: readonly Wanted[]): Net => {
      const members = new Set(bits.map(({ position }) => family.get(position)));
      return words.constantFor(family, (net) => members.has(net));
    };
    for (const bits of uses.filter(({ length }) => length > 1)) {
      const select = this.bitAt(bits[0]);
      terms.push(words.add({ op: 'mux', width: WORD, args: [select, maskFor(bits), words.constant(0n)] }));
    }
    const single = uses.filter(({ length }) => length === 1).flat();
    for (const bits of groupBy(single, (bit) => this.routeOf(bit).key).values()) {
      const { word, distance } = this.routeOf(bits[0]);
      const moved = words.shift(word(), distance);
      const isAlone = logic.cells[bits[0].net].width === 1 && !this.families.seats.has(bits[0].net);
      terms.push(isAlone ? moved : words.logic('and', moved, maskFor(bits)));
    }
    return words.fold('or', terms);
  }

  /** Zero before the first sweep of a ring has made it. */
  private resultOf(family: Family, index: number): Net {
    return this.results.get(family)?.[index] ?? this.words.constant(0n);
  }

  private bitAt({ net, index }: Place): Net {
    const seat = this.families.seats.get(net);
    return seat
      ? this.words.slice(this.resultOf(seat.family, index), seat.position, 1)
      : this.words.slice(net, index, 1);
  }

  /** The word that holds a bit, and how far the bit has to move. Bits with one key travel together. */
  private routeOf({ net, index, position }: Wanted): { key: string; distance: number; word: () => Net } {
    const seat = this.families.seats.get(net);
    if (seat) {
      const distance = position - seat.position;
      const [head] = seat.family.values();
      return { key: `${head} ${index} ${distance}`, distance, word: () => this.resultOf(seat.family, index) };
    }
    const low = index - (index % WORD);
    const distance = position - (index - low);
    return { key: `${net} ${low} ${distance}`, distance, word: () => this.words.widen(net, low) };
  }
}
