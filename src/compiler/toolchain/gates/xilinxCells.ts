/** The block RAMs of the Virtex-E and the 7 series, of which Yosys has only the ports. */
import { blockRam, contentParameters, type DuringWrite, type RamPort } from './blockRam.ts';
import { count, LOW, type MappedCell, type Wires } from './mappedCell.ts';

const PARAMETER_BITS = 256;

function parameterBits(cell: MappedCell, stem: string, bits: number): boolean[] {
  return contentParameters(stem, bits / PARAMETER_BITS).flatMap((name) => cell.bits(name, PARAMETER_BITS));
}

/** `RAMB4_S8` has one port, and `RAMB4_S1_S16` has two. A port that writes shows what it wrote. */
export function ramb4(cell: MappedCell): string[] {
  const widths = cell.json.type.split('_S').slice(1).map(Number);
  const ports = widths.map((width, index): RamPort => {
    const side = widths.length === 1 ? '' : 'AB'[index];
    const [enable, writes] = [cell.pin(`EN${side}`), cell.pin(`WE${side}`)];
    const withinWord = Math.log2(width);
    return {
      clock: cell.pin(`CLK${side}`),
      enable,
      address: [...count(withinWord).map(() => LOW), ...cell.bus(`ADDR${side}`, 12 - withinWord)],
      write:
        writes === LOW
          ? undefined
          : { data: cell.bus(`DI${side}`, width), enables: [writes], keepsReadsValid: false },
      read: {
        data: cell.bus(`DO${side}`, width),
        reset: `${enable} && ${cell.pin(`RST${side}`)}`,
        duringWrite: { when: writes, shows: 'new' },
      },
    };
  });
  return blockRam({ name: cell.name, byteWidth: 8, contents: parameterBits(cell, 'INIT_', 4096), ports });
}

type Side = 'A' | 'B';

const PINS = {
  A: { clock: 'CLKARDCLK', enable: 'ENARDEN', address: 'ADDRARDADDR', reset: 'RSTRAMARSTRAM', writes: 'WEA' },
  B: { clock: 'CLKBWRCLK', enable: 'ENBWREN', address: 'ADDRBWRADDR', reset: 'RSTRAMB', writes: 'WEBWE' },
} as const;

const WRITE_MODES: Readonly<Record<string, DuringWrite>> = {
  NO_CHANGE: 'unchanged',
  WRITE_FIRST: 'new',
  READ_FIRST: 'old',
};

/** Puts each parity bit after its byte. */
function withParity<Bit>(data: readonly Bit[], parity: readonly Bit[]): Bit[] {
  return data.flatMap((bit, index) => (index % 8 === 7 ? [bit, parity[index >> 3]] : [bit]));
}

class Ramb7 {
  /** The widest port with data pins of its own. A simple dual-port RAM can have twice that, by borrowing. */
  private readonly widest: number;

  constructor(private readonly cell: MappedCell) {
    this.widest = cell.json.type === 'RAMB36E1' ? 36 : 18;
  }

  lines(): string[] {
    const { cell } = this;
    const bytes = (this.widest / 9) * 1024;
    const contents = withParity(
      parameterBits(cell, 'INIT_', 8 * bytes),
      parameterBits(cell, 'INITP_', bytes),
    );
    return blockRam({ name: cell.name, byteWidth: 9, contents, ports: [this.port('A'), this.port('B')] });
  }

  /** A word of `width` bits, from the halves of both sides if it is too wide for one. */
  private word<Bit>(
    side: Side,
    width: number,
    half: (side: Side, data: number, parity: number) => Bit[],
  ): Bit[] {
    if (width > this.widest) return (['A', 'B'] as const).flatMap((each) => this.word(each, width / 2, half));
    const parity = Math.floor(width / 9);
    const bits = half(side, width - parity, parity);
    return withParity(bits.slice(0, width - parity), bits.slice(width - parity));
  }

  private data(direction: 'I' | 'O', side: Side, width: number): Wires {
    return this.word(side, width, (each, data, parity) => [
      ...this.cell.bus(`D${direction}${each}D${direction}`, data),
      ...this.cell.bus(`D${direction}P${each}D${direction}P`, parity),
    ]);
  }

  private value(stem: string, side: Side, width: number): boolean[] {
    return this.word(side, width, (each, data, parity) => this.cell.bits(`${stem}_${each}`, data + parity));
  }

  private port(side: Side): RamPort {
    const { cell } = this;
    const pins = PINS[side];
    cell.require(`RAM_EXTENSION_${side}`, 'NONE');
    if (cell.number(`DO${side}_REG`, 0) !== 0) cell.refuse('with an output register');
    const [readWidth, writeWidth] = ['READ', 'WRITE'].map((use) => cell.number(`${use}_WIDTH_${side}`, 0));
    const enable = cell.pin(pins.enable);
    const enables = cell.bus(pins.writes, Math.ceil(writeWidth / 9));
    const shows = WRITE_MODES[cell.text(`WRITE_MODE_${side}`, 'WRITE_FIRST')];
    const read = {
      data: this.data('O', side, readWidth),
      reset: `${enable} && ${cell.pin(pins.reset)}`,
      resetValue: this.value('SRVAL', side, readWidth),
      initialValue: this.value('INIT', side, readWidth),
      duringWrite: writeWidth > 0 ? { when: enables.join(' || '), shows } : undefined,
    };
    const write = { data: this.data('I', side, writeWidth), enables, keepsReadsValid: shows === 'old' };
    return {
      clock: cell.pin(pins.clock),
      enable,
      address: cell.bus(pins.address, this.widest === 36 ? 15 : 14),
      write: writeWidth > 0 ? write : undefined,
      read: readWidth > 0 ? read : undefined,
    };
  }
}

/** RAMB18E1 and RAMB36E1. */
export function ramb7(cell: MappedCell): string[] {
  return new Ramb7(cell).lines();
}
