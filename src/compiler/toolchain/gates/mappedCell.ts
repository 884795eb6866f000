import { InputError } from '../../../platform/errors.ts';
import type { JsonBit, JsonCell } from '../yosysJson.ts';

/** One-bit Verilog expressions, least significant first. */
export type Wires = readonly string[];

export const LOW = "1'b0";
export const HIGH = "1'b1";

/** A bit that synthesis left open is zero. */
export function wireOf(bit: JsonBit): string {
  if (typeof bit === 'number') return `net$${bit}`;
  return bit === '1' ? HIGH : LOW;
}

export function isConstant(wire: string): boolean {
  return wire === LOW || wire === HIGH;
}

export function vector(wires: Wires): string {
  return wires.length === 1 ? wires[0] : `{${wires.toReversed().join(', ')}}`;
}

/** Drives those of `wires` that are connected from the bits of a named vector. */
export function drive(wires: Wires, source: string): string[] {
  return wires.flatMap((wire, bit) => (isConstant(wire) ? [] : [`assign ${wire} = ${source}[${bit}];`]));
}

export function count(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** A cell of a synthesized netlist, as a model sees it. */
export class MappedCell {
  constructor(
    /** Starts the names of the signals that its model declares. */
    readonly name: string,
    readonly json: JsonCell,
  ) {}

  /** The first `width` bits of a port. Those that are not connected are zero. */
  bus(port: string, width: number): string[] {
    const bits: readonly JsonBit[] | undefined = this.json.connections[port];
    return count(width).map((index) => wireOf(bits?.[index] ?? '0'));
  }

  pin(port: string): string {
    return this.bus(port, 1)[0];
  }

  /** A bus whose bits are ports of their own: `DIA0`, `DIA1` and so on. */
  pins(stem: string, width: number): string[] {
    return count(width).map((index) => this.pin(`${stem}${index}`));
  }

  /** A parameter's first `width` bits, least significant first. Unknown ones are zero. */
  bits(parameter: string, width: number): boolean[] {
    const digits = this.json.parameters[parameter] ?? '';
    return count(width).map((index) => digits[digits.length - 1 - index] === '1');
  }

  number(parameter: string, fallback: number): number {
    const digits = this.json.parameters[parameter];
    return digits === undefined ? fallback : parseInt(digits, 2);
  }

  text(parameter: string, fallback: string): string {
    return this.json.parameters[parameter]?.trim() ?? fallback;
  }

  /** Refuses a setting that the model would get wrong. */
  require(parameter: string, modelled: string): void {
    const value = this.text(parameter, modelled);
    if (value !== modelled) this.refuse(`with ${parameter} set to ${value}`);
  }

  refuse(how: string): never {
    throw new InputError(`The netlist has a ${this.json.type} ${how}, of which Cassius has no model.`);
  }
}

/** A Verilog number from bits, least significant first. */
export function literalOf(bits: readonly boolean[]): string {
  const value = bits.reduceRight((sum, bit) => (sum << 1n) | BigInt(bit), 0n);
  return `${bits.length}'h${value.toString(16)}`;
}
