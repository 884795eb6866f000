/** The iCE40's block RAM. Yosys has a model, but it is slow, and gives a read that meets a write the old word. */
import { blockRam } from './blockRam.ts';
import { count, LOW, type MappedCell, type Wires } from './mappedCell.ts';

const ROW = 16;
/** In each mode, the first of the data pins that it uses. */
const FIRST_PINS = [0, 0, 1, 3];

/** The narrow modes interleave their words in a row. With each index's bits reversed, they lie side by side. */
function reordered<Bit>(bits: readonly Bit[]): Bit[] {
  if (bits.length === 1) return [...bits];
  return [0, 1].flatMap((parity) => reordered(bits.filter((_, index) => index % 2 === parity)));
}

function portOf(cell: MappedCell, side: 'R' | 'W', mode: number): { address: Wires; data: Wires } {
  const address = cell.bus(`${side}ADDR`, 8 + mode);
  const pins = cell.bus(`${side}DATA`, ROW).filter((_, index) => index % 2 ** mode === FIRST_PINS[mode]);
  return {
    address: [...count(4 - mode).map(() => LOW), ...address.slice(8).reverse(), ...address.slice(0, 8)],
    data: reordered(pins),
  };
}

export function sbRam40(cell: MappedCell): string[] {
  const writeMode = cell.number('WRITE_MODE', 0);
  const [reader, writer] = [portOf(cell, 'R', cell.number('READ_MODE', 0)), portOf(cell, 'W', writeMode)];
  const masks = writeMode === 0 ? reordered(cell.bus('MASK', ROW)) : [LOW];
  const enables = (new Set(masks).size === 1 ? [masks[0]] : masks).map(
    (mask) => `${cell.pin('WE')} && !${mask}`,
  );
  const contents = count(16).flatMap((index) => {
    const bits = cell.bits(`INIT_${index.toString(16).toUpperCase()}`, 16 * ROW);
    return count(16).flatMap((row) => reordered(bits.slice(row * ROW, (row + 1) * ROW)));
  });
  const ports = [
    {
      clock: cell.pin('WCLK'),
      enable: cell.pin('WCLKE'),
      address: writer.address,
      write: { data: writer.data, enables, keepsReadsValid: false },
    },
    {
      clock: cell.pin('RCLK'),
      enable: `${cell.pin('RCLKE')} && ${cell.pin('RE')}`,
      address: reader.address,
      read: { data: reader.data, reset: LOW },
    },
  ];
  return blockRam({ name: cell.name, byteWidth: 8, contents, ports });
}
