/** A module's `localparam`s and tables, gathered as its expressions use them. */
import { constantName } from '../hdl/names.ts';
import { bodiesOf, type Body, type NamedConstant } from '../hdl/netlist.ts';
import { bitsFor } from '../hdl/node.ts';
import { SMALL_INDEX_BITS } from './forms.ts';
import { memoryDeclaration } from './memories.ts';
import type { Names } from './names.ts';
import { comment, indent, inRows, literal, paddedLiteral, partFrom, range } from './text.ts';

export interface Table {
  readonly values: readonly bigint[];
  readonly width: number;
}

/** A tool builds a shifter as wide as the constant before it finds out how little of that it needs. */
const WIDEST_CONSTANT_TABLE = 4096;
/** A longer list gets rows of equal length. */
const LONGEST_RUN = 16;

const order = <T>(a: T, b: T): number => Number(a > b) - Number(a < b);
/** `KIND` for `KIND_PAWN`. */
const familyOf = (label: string): string => label.split('_')[0];

function declaredIn({ wording, generates = [] }: Body): NamedConstant[] {
  return [...(wording?.constants ?? []), ...generates.flatMap(bodiesOf).flatMap(declaredIn)];
}

/** `entries` are least significant first. */
function vector(name: string, width: number, entries: readonly string[]): string[] {
  const head = `localparam [${width - 1}:0] ${name} = {`;
  const items = entries.map((entry, index) => (index > 0 ? `${entry},` : entry)).reverse();
  return items.length > LONGEST_RUN
    ? [head, ...indent(inRows(items)), '};']
    : [`${head}${items.join(' ')}};`];
}

export class Constants {
  readonly #declared = new Map<string, NamedConstant & { isRead: boolean }>();
  readonly #labels = new Map<string, { value: bigint; width: number }>();
  readonly #tables = new Map<string, string[]>();
  readonly #roms = new Map<string, string[]>();

  constructor(
    module: Body,
    private readonly names: Names,
  ) {
    for (const constant of declaredIn(module)) {
      // Two loops may each have a constant of one name.
      const name = this.#declared.has(constant.name) ? names.fresh(constant.name) : constant.name;
      this.#declared.set(name, { ...constant, isRead: false });
    }
  }

  /** The name for a constant that has a label. */
  labelled(label: string, value: bigint, width: number): string {
    for (const [name, constant] of this.#declared) {
      const isIt = constant.name === label && constant.width === width && typeof constant.value === 'bigint';
      if (!isIt || BigInt.asUintN(width, constant.value) !== value) continue;
      constant.isRead = true;
      return name;
    }
    const name = this.names.reused(label.replace(/^(?=\d)/, '_'), `${label} ${width} ${value}`);
    this.#labels.set(name, { value, width });
    return name;
  }

  /** The entry that a signal picks. Each entry fills a power of two of bits, so that its place takes no multiplier. */
  entry({ values, width }: Table, index: string, indexWidth: number, owner: string): string {
    const [depth, slotBits] = [2 ** indexWidth, bitsFor(width - 1)];
    const slot = 2 ** slotBits;
    const purpose = `${owner} ${indexWidth} ${width} ${values.join()}`;
    if (indexWidth > SMALL_INDEX_BITS || depth * slot > WIDEST_CONSTANT_TABLE) {
      const name = this.names.reused(`${owner}_table`, purpose);
      const rom = { name, width, depth, contents: values, writes: [] };
      this.#roms.set(name, memoryDeclaration(rom, this.names));
      return `${name}[${index}]`;
    }
    const name = this.names.reused(constantName(owner, 'table'), purpose);
    const entries = Array.from({ length: depth }, (_, at) => values.at(at) ?? 0n);
    this.#tables.set(
      name,
      width === 1
        ? [`localparam [${depth - 1}:0] ${name} = ${depth}'b${entries.reverse().join('')};`]
        : vector(
            name,
            depth * slot,
            entries.map((value) => paddedLiteral(value, width, slot)),
          ),
    );
    return partFrom(
      name,
      width === 1 ? index : `{${index.replace(/^\{([^{}]*)\}$/, '$1')}, ${literal(0n, slotBits)}}`,
      width,
    );
  }

  /** The entry of a loop's copy, one of `count`. */
  entryAt({ values, width }: Table, position: string, count: number, owner: string): string {
    const name = this.names.reused(
      constantName(owner, 'table'),
      `${owner} of ${count} ${width} ${values.join()}`,
    );
    const entries = Array.from({ length: count }, (_, at) => values.at(at) ?? 0n);
    const packed = entries.reduceRight((rest, entry) => (rest << 1n) | entry, 0n);
    this.#tables.set(
      name,
      width === 1 && count > LONGEST_RUN
        ? [`localparam [${count - 1}:0] ${name} = ${literal(packed, count)};`]
        : vector(
            name,
            count * width,
            entries.map((value) => literal(value, width)),
          ),
    );
    return partFrom(name, width === 1 ? position : `${width} * ${position}`, width);
  }

  /** Constants that the source names, but that the compiler has worked into others. */
  get unread(): string[] {
    return [...this.#declared].flatMap(([name, { isRead }]) => (isRead ? [] : name));
  }

  get paragraphs(): string[][] {
    const labels = [...this.#labels]
      .sort(([a, x], [b, y]) => order(familyOf(a), familyOf(b)) || order(x.value, y.value) || order(a, b))
      .map(([name, { value, width }]) => `localparam ${range(width)}${name} = ${literal(value, width)};`);
    const declared = [...this.#declared].flatMap(([name, { width, value, doc }]) => [
      ...comment(doc),
      ...(typeof value === 'bigint'
        ? [`localparam ${range(width)}${name} = ${literal(value, width)};`]
        : vector(
            name,
            value.length * width,
            value.map((entry) => literal(entry, width)),
          )),
    ]);
    const tables = [...this.#tables.values()].flat();
    const heading = comment(tables.length > 0 ? 'Tables, each with its entry 0 last.' : undefined);
    return [labels, declared, [...heading, ...tables], ...this.#roms.values()];
  }
}
