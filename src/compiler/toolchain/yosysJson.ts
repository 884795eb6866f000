/** What Yosys's `write_json` gives, as far as we read it. */

/** A net's number, or a constant. */
export type JsonBit = number | '0' | '1' | 'x' | 'z';

/** Numbers are binary digits, most significant first. */
export type Properties = Readonly<Partial<Record<string, string>>>;

export interface JsonCell {
  readonly type: string;
  readonly parameters: Properties;
  readonly attributes: Properties;
  readonly port_directions?: Readonly<Partial<Record<string, 'input' | 'output' | 'inout'>>>;
  readonly connections: Readonly<Record<string, readonly JsonBit[]>>;
}

export interface JsonNet {
  readonly hide_name: 0 | 1;
  readonly bits: readonly JsonBit[];
  readonly attributes: Properties;
}

export interface JsonMemory {
  readonly width: number;
  readonly size: number;
  readonly start_offset: number;
  readonly attributes: Properties;
}

export interface JsonPort {
  readonly direction: 'input' | 'output' | 'inout';
  readonly bits: readonly JsonBit[];
}

export interface JsonModule {
  readonly attributes: Properties;
  readonly ports: Readonly<Record<string, JsonPort>>;
  readonly cells: Readonly<Record<string, JsonCell>>;
  readonly netnames: Readonly<Record<string, JsonNet>>;
  readonly memories?: Readonly<Record<string, JsonMemory>>;
}

export interface JsonDesign {
  readonly modules: Readonly<Record<string, JsonModule>>;
}

/** A module's name in the Verilog. With parameters set, Yosys calls `fifo` `$paramod$<hash>\fifo` or the like. */
export function sourceName(module: string): string {
  return module.startsWith('$paramod') ? module.split('\\')[1] : module;
}

export function numberParameter(cell: JsonCell, name: string): number {
  return parseInt(cell.parameters[name] ?? '0', 2);
}

/** The value of constant bits, with unknown ones as zero. */
export function constantValue(bits: readonly JsonBit[]): bigint {
  return bits.reduceRight<bigint>((value, bit) => (value << 1n) | BigInt(bit === '1'), 0n);
}

/** The bits on all of a cell's ports of one direction. */
export function bitsOf(cell: JsonCell, direction: 'input' | 'output'): JsonBit[] {
  return Object.entries(cell.connections).flatMap(([port, bits]) =>
    cell.port_directions?.[port] === direction ? bits : [],
  );
}
