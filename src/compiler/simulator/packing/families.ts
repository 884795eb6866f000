/**
 * Finds cells that do the same thing side by side. Buses and arrays of instances give the first families and
 * their order; from there they spread back to the cells that feed them and on to the cells that they feed.
 * Any grouping of cells with one shape is correct, so these rules decide only the speed.
 */
import type { Net } from '../../hdl/netlist.ts';
import type { FlatInstance } from '../flatten.ts';
import { range, WORD } from '../graph/graph.ts';
import { append, groupBy } from '../graph/lists.ts';
import type { Logic, Place } from './logic.ts';

/** Up to 64 cells of one shape, by the bit of the word that each is given. */
export type Family = ReadonlyMap<number, Net>;

export interface Seat {
  readonly family: Family;
  readonly position: number;
}

const FEWEST_MEMBERS = 6;
const MEMBERS_A_BIT = 8;
const NARROWEST_BUS = 16;
/** A signal with this many readers is taken to be shared by a whole family. */
const SHARED_READERS = 24;
const ROUNDS = 2;
const MEMBERS_A_DISTANCE = 2;

export class Families {
  readonly seats = new Map<Net, Seat>();
  /** Those whose members are one cell of a module in its several instances. */
  readonly ofInstances = new Set<Family>();
  private readonly unexplored: Family[] = [];
  private readonly instanceOf: Int32Array;
  /** Sibling instances of one module, until they are given their positions. */
  private readonly arrays = new Map<FlatInstance, readonly FlatInstance[]>();
  /** Siblings that are no array count as one instance, so that like cells can be found across them. */
  private readonly scopes = new Map<FlatInstance, FlatInstance>();
  private readonly readers: Int32Array;

  constructor(
    private readonly logic: Logic,
    private readonly instances: readonly FlatInstance[],
  ) {
    this.instanceOf = new Int32Array(logic.cells.length);
    instances.forEach(({ base, module }, index) =>
      this.instanceOf.fill(index, base, base + module.cells.length),
    );
    this.readers = new Int32Array(logic.cells.length);
    for (const net of logic.order) for (const maker of logic.makersOf(net)) this.readers[maker]++;
    this.findArrays();
    this.seedFromBuses();
    for (const array of new Set(this.arrays.values())) this.seatInstances(new Map(array.entries()));
    this.spreadBack();
    for (let round = 0; round < ROUNDS; round++) {
      this.spreadOn();
      this.spreadBack();
    }
  }

  dissolve(family: Family): void {
    for (const net of family.values()) this.seats.delete(net);
  }

  private findArrays(): void {
    const byIndex = new Intl.Collator('en', { numeric: true });
    for (const group of groupBy(
      this.instances,
      ({ parent, module }) => `${parent} ${module.name}`,
    ).values()) {
      if (group.length < FEWEST_MEMBERS) continue;
      const siblings = group.toSorted((a, b) => byIndex.compare(a.prefix, b.prefix));
      if (!this.areEvenlyWired(siblings)) {
        for (const sibling of siblings) this.scopes.set(sibling, siblings[0]);
        continue;
      }
      for (let first = 0; first + FEWEST_MEMBERS <= siblings.length; first += WORD) {
        const array = siblings.slice(first, first + WORD);
        for (const instance of array) this.arrays.set(instance, array);
      }
    }
  }

  /** Each distance between siblings that feed each other costs a shift. A mesh has few, but a tree one for each node. */
  private areEvenlyWired(siblings: readonly FlatInstance[]): boolean {
    const places = new Map(siblings.map((sibling, place) => [sibling, place]));
    const distances = new Set<number>();
    siblings.forEach(({ base, module }, place) => {
      for (const maker of range(module.cells.length).flatMap((offset) =>
        this.logic.makersOf(base + offset),
      )) {
        distances.add((places.get(this.instances[this.instanceOf[maker]]) ?? place) - place);
      }
    });
    return distances.size * MEMBERS_A_DISTANCE <= siblings.length;
  }

  private seedFromBuses(): void {
    const { cells } = this.logic;
    const buses = range(cells.length).filter(
      (net) => cells[net].op === 'concat' && cells[net].width >= NARROWEST_BUS,
    );
    const narrow = buses
      .filter((net) => cells[net].width <= WORD)
      .sort((a, b) => cells[b].args.length - cells[a].args.length);
    for (const net of narrow) {
      this.propose([...this.logic.placesOf(net).entries()]);
      this.spreadBack();
    }
  }

  private found(family: Family): void {
    for (const [position, net] of family) this.seats.set(net, { family, position });
    this.unexplored.push(family);
  }

  /** A family takes a word operation for each bit, where a single cell takes one for all its bits. */
  private foundIfWorthwhile(family: Family): void {
    const [first] = family.values();
    if (family.size >= Math.max(FEWEST_MEMBERS, MEMBERS_A_BIT * this.logic.cells[first].width))
      this.found(family);
  }

  private isFree(net: Net): boolean {
    return !this.seats.has(net) && this.logic.shapeOf(net) !== undefined;
  }

  private seatInstances(byPosition: ReadonlyMap<number, FlatInstance>): void {
    const [{ module, base: firstBase }] = byPosition.values();
    for (const instance of byPosition.values()) this.arrays.delete(instance);
    for (const offset of range(module.cells.length)) {
      const members = [...byPosition].map(([position, { base }]) => [position, base + offset] as const);
      if (!this.isFree(firstBase + offset) || !members.every(([, net]) => this.isFree(net))) continue;
      const family = new Map(members);
      this.found(family);
      this.ofInstances.add(family);
    }
  }

  /** Makes families of the cells behind the bits that some word wants at these positions. */
  private propose(wanted: readonly (readonly [number, Place])[]): void {
    const free = wanted.filter(([, { net }]) => this.isFree(net));
    const usedOnce = [...groupBy(free, ([, { net }]) => net).values()].flatMap((uses) =>
      uses.length === 1 ? uses : [],
    );
    const arrayOf = (net: Net): readonly FlatInstance[] | undefined =>
      this.arrays.get(this.instances[this.instanceOf[net]]);
    for (const [array, group] of groupBy(usedOnce, ([, { net }]) => arrayOf(net))) {
      const byPosition = new Map(
        group.map(([position, { net }]) => [position, this.instances[this.instanceOf[net]]]),
      );
      if (array) {
        if (group.length === array.length && new Set(byPosition.values()).size === array.length)
          this.seatInstances(byPosition);
        continue;
      }
      for (const alike of groupBy(
        group,
        ([, { net, index }]) => `${this.logic.shapeOf(net)} ${index}`,
      ).values()) {
        this.foundIfWorthwhile(new Map(alike.map(([position, { net }]) => [position, net])));
      }
    }
  }

  private spreadBack(): void {
    for (const family of this.unexplored) {
      const operands = [...family].map(([position, net]) => ({
        position,
        places: this.logic.operandsOf(net),
      }));
      for (const bit of operands[0].places.keys())
        this.propose(operands.map(({ position, places }) => [position, places[bit]]));
    }
    this.unexplored.length = 0;
  }

  /** Cells belong together if they read the same words at the same distances from their own positions. */
  private spreadOn(): void {
    const candidates = new Map<string, Map<number, Net>[]>();
    const tentative = new Map(this.seats);
    const numbers = new Map([...this.seats.values()].map(({ family }, number) => [family, number]));
    const wordOf = ({ net, index }: Place): [string, number] | undefined => {
      const seat = tentative.get(net);
      if (seat) return [`${numbers.get(seat.family)}.${index}`, seat.position];
      const { width, op } = this.logic.cells[net];
      return width >= NARROWEST_BUS && width <= WORD && op !== 'const' ? [`bus ${net}`, index] : undefined;
    };
    for (const net of this.logic.order.filter((candidate) => this.isFree(candidate))) {
      const pattern = this.patternOf(net, wordOf);
      if (!pattern) continue;
      const { key, position } = pattern;
      const family = candidates.get(key)?.find((other) => !other.has(position)) ?? new Map<number, Net>();
      if (family.size === 0) {
        append(candidates, key, family);
        numbers.set(family, this.seats.size + numbers.size);
      }
      tentative.set(net, { family: family.set(position, net), position });
    }
    for (const family of [...candidates.values()].flat()) this.foundIfWorthwhile(family);
  }

  private patternOf(
    net: Net,
    wordOf: (place: Place) => [string, number] | undefined,
  ): { key: string; position: number } | undefined {
    const { logic } = this;
    const places = logic.operandsOf(net);
    const words = places.map(wordOf);
    const position = words.find((word) => word)?.[1];
    if (position === undefined) return undefined;
    const operands = places.map((place, bit) => {
      const word = words[bit];
      if (word) return `${word[0]}@${word[1] - position}`;
      return (
        logic.constantAt(place) ??
        (this.readers[place.net] >= SHARED_READERS ? place.net : logic.shapeOf(place.net))
      );
    });
    const instance = this.instances[this.instanceOf[net]];
    return {
      key: [
        (this.scopes.get(instance) ?? instance).base,
        logic.shapeOf(net),
        logic.tableOf(net),
        operands,
      ].join(' '),
      position,
    };
  }
}
