/**
 * A block RAM of any vendor, as Verilog. Its ports may differ in width, so the array has rows as wide as the
 * widest, and a narrower port takes one lane of a row. Where a data sheet leaves a read undefined, because
 * another port is writing the same bits, the model inverts them: a netlist that counts on either value fails.
 */
import { count, drive, isConstant, literalOf, LOW, vector, type Wires } from './mappedCell.ts';

/** What a port's own output shows when it writes. */
export type DuringWrite = 'old' | 'new' | 'unchanged';

export interface RamWrite {
  readonly data: Wires;
  /** One for each byte, or one for all of the data. */
  readonly enables: readonly string[];
  /** Another port that reads these bits in the same cycle gets their old value. */
  readonly keepsReadsValid: boolean;
}

export interface RamRead {
  readonly data: Wires;
  /** Loads `resetValue`, whether or not the port is enabled. */
  readonly reset: string;
  readonly resetValue?: readonly boolean[];
  readonly initialValue?: readonly boolean[];
  /** Only for a port that also writes: `when` is its write signal, whatever its byte enables say. */
  readonly duringWrite?: { readonly when: string; readonly shows: DuringWrite };
}

export interface RamPort {
  readonly clock: string;
  readonly enable: string;
  /** Counts data bits, so a wide port ignores the low bits. */
  readonly address: Wires;
  readonly write?: RamWrite;
  readonly read?: RamRead;
}

export interface Ram {
  readonly name: string;
  /** 9 where each byte has a parity bit, which ports narrower than a byte cannot reach. */
  readonly byteWidth: 8 | 9;
  /** Every bit at power-up, with each parity bit after its byte. */
  readonly contents: readonly boolean[];
  readonly ports: readonly RamPort[];
}

class RamWriter {
  private readonly ports: readonly RamPort[];
  private readonly rowWidth: number;

  constructor(private readonly ram: Ram) {
    this.ports = ram.ports.filter(({ clock, enable }) => !isConstant(clock) && enable !== LOW);
    const widths = this.ports.flatMap(({ write, read }) => [write?.data.length ?? 0, read?.data.length ?? 0]);
    this.rowWidth = Math.max(ram.byteWidth, ...widths);
  }

  lines(): string[] {
    const { name, contents } = this.ram;
    const rows = count(contents.length / this.rowWidth).map((index) =>
      contents.slice(index * this.rowWidth, (index + 1) * this.rowWidth),
    );
    const row = `${name}_index`;
    return [
      `reg [${this.rowWidth - 1}:0] ${name} [0:${rows.length - 1}];`,
      `integer ${row};`,
      'initial begin',
      // Yosys is slow to unroll this, and the built-in simulator's memories start at zero anyway.
      '`ifndef YOSYS',
      `  for (${row} = 0; ${row} < ${rows.length}; ${row} = ${row} + 1) ${name}[${row}] = 0;`,
      '`endif',
      ...rows.flatMap((bits, index) =>
        bits.includes(true) ? [`  ${name}[${index}] = ${literalOf(bits)};`] : [],
      ),
      'end',
      ...this.ports.flatMap((port) => (port.write ? this.writing(port, port.write) : [])),
      ...this.ports.flatMap((port) => (port.read ? this.reading(port, port.read) : [])),
    ];
  }

  private signal(port: RamPort, role: string): string {
    return `${this.ram.name}_${role}${this.ports.indexOf(port)}`;
  }

  /** How many of an address's low bits fall within a word of this width. */
  private bitsWithin(width: number): number {
    return Math.floor(Math.log2(width));
  }

  private row({ address }: RamPort): string {
    return vector(address.slice(this.bitsWithin(this.rowWidth)));
  }

  /** Where a word of this width can lie in a row, and the condition that it is the one addressed. */
  private lanes({ address }: RamPort, width: number): { low: number; chosen: string }[] {
    const select = address.slice(this.bitsWithin(width), this.bitsWithin(this.rowWidth));
    return count(2 ** select.length).map((lane) => {
      const parityBits = width < 8 ? Math.floor((lane * width) / 8) * (this.ram.byteWidth - 8) : 0;
      const chosen = select.length === 0 ? "1'b1" : `${vector(select)} == ${select.length}'d${lane}`;
      return { low: lane * width + parityBits, chosen };
    });
  }

  /** Declares which bits of the row are written, and with what, for the read ports to see. */
  private writing(port: RamPort, { data, enables }: RamWrite): string[] {
    const pieceWidth = data.length / enables.length;
    const [mask, word] = [0, 1].map(() => Array<string>(this.rowWidth).fill(LOW));
    const lines = this.lanes(port, data.length).flatMap(({ low: laneLow, chosen }) =>
      enables.flatMap((enable, index) => {
        const low = laneLow + index * pieceWidth;
        const piece = data.slice(index * pieceWidth, (index + 1) * pieceWidth);
        const writes = `${this.signal(port, 'writes')}_${low}`;
        mask.fill(writes, low, low + pieceWidth);
        word.splice(low, pieceWidth, ...piece);
        const target = `${this.ram.name}[${this.row(port)}][${low + pieceWidth - 1}:${low}]`;
        return [
          `wire ${writes} = ${port.enable} && ${enable} && ${chosen};`,
          `always @(posedge ${port.clock}) if (${writes}) ${target} <= ${vector(piece)};`,
        ];
      }),
    );
    return [...lines, this.rowWire(port, 'mask', vector(mask)), this.rowWire(port, 'word', vector(word))];
  }

  private rowWire(port: RamPort, role: string, value: string): string {
    return `wire [${this.rowWidth - 1}:0] ${this.signal(port, role)} = ${value};`;
  }

  private rowRead(port: RamPort, { duringWrite }: RamRead): string {
    const clashes = this.ports
      .filter((other) => other !== port && other.write?.keepsReadsValid === false)
      .map((other) => {
        const isSameRow = `${this.row(other)} == ${this.row(port)}`;
        return `(${isSameRow} ? ${this.signal(other, 'mask')} : ${this.rowWidth}'h0)`;
      });
    const stored = [`${this.ram.name}[${this.row(port)}]`, ...clashes].join(' ^ ');
    if (!port.write || duringWrite?.shows !== 'new') return stored;
    const mask = this.signal(port, 'mask');
    return `((${stored}) & ~${mask}) | (${this.signal(port, 'word')} & ${mask})`;
  }

  private reading(port: RamPort, read: RamRead): string[] {
    const width = read.data.length;
    const zero = Array<boolean>(width).fill(false);
    const { reset, resetValue = zero, initialValue = zero, duringWrite } = read;
    const [row, output] = [this.signal(port, 'row'), this.signal(port, 'output')];
    const word = this.lanes(port, width).reduceRight((rest, { low, chosen }) => {
      const lane = `${row}[${low + width - 1}:${low}]`;
      return rest === '' ? lane : `${chosen} ? ${lane} : ${rest}`;
    }, '');
    const loads =
      duringWrite?.shows === 'unchanged' ? `${port.enable} && !(${duringWrite.when})` : port.enable;
    return [
      this.rowWire(port, 'row', this.rowRead(port, read)),
      `reg [${width - 1}:0] ${output} = ${literalOf(initialValue)};`,
      `always @(posedge ${port.clock})`,
      `  if (${reset}) ${output} <= ${literalOf(resetValue)};`,
      `  else if (${loads}) ${output} <= ${word};`,
      ...drive(read.data, output),
    ];
  }
}

export function blockRam(ram: Ram): string[] {
  return new RamWriter(ram).lines();
}

/** The parameters `<stem>00`, `<stem>01` and on, in hexadecimal, that hold a RAM's contents. */
export function contentParameters(stem: string, length: number): string[] {
  return count(length).map((index) => stem + index.toString(16).toUpperCase().padStart(2, '0'));
}
