/** The ECP5's block RAM and multiplier, of which Yosys has only the ports. */
import { blockRam, contentParameters, type DuringWrite, type RamPort } from './blockRam.ts';
import { count, drive, LOW, type MappedCell, vector } from './mappedCell.ts';

const WORD = 18;
/** Each `INITVAL` holds 16 words, padded to this many bits. */
const PADDED_WORD = 20;
const WRITE_MODES: Readonly<Record<string, DuringWrite>> = {
  NORMAL: 'unchanged',
  WRITETHROUGH: 'new',
  READBEFOREWRITE: 'old',
};

/** At 36 bits the RAM is pseudo dual-port: A writes, B reads, and each borrows the other's data pins. */
function ramPort(cell: MappedCell, side: 'A' | 'B'): RamPort {
  cell.require(`REGMODE_${side}`, 'NOREG');
  cell.require(`CLK${side}MUX`, `CLK${side}`);
  cell.require(`CSDECODE_${side}`, '0b000');
  if (cell.pins(`CS${side}`, 3).some((select) => select !== LOW)) cell.refuse('with a chip select');
  const [reset, writes] = [cell.pin(`RST${side}`), cell.pin(`WE${side}`)];
  if (reset !== LOW) cell.require('RESETMODE', 'SYNC');

  const width = cell.number(`DATA_WIDTH_${side}`, WORD);
  const data = (stem: string): string[] =>
    width > WORD
      ? [...cell.pins(`${stem}A`, WORD), ...cell.pins(`${stem}B`, WORD)]
      : cell.pins(stem + side, width);
  const address = cell.pins(`AD${side}`, 14);
  // A port wider than a byte takes its byte enables on the address pins that it does not need.
  const bytes = width < WORD ? ["1'b1"] : address.slice(0, width / 9);
  const enables = bytes.map((byte) => `${writes} && !${reset} && ${byte}`);
  const duringWrite = { when: writes, shows: WRITE_MODES[cell.text(`WRITEMODE_${side}`, 'NORMAL')] };
  const onlyWrites = side === 'A' && cell.number('DATA_WIDTH_A', WORD) > WORD;
  return {
    clock: cell.pin(`CLK${side}`),
    enable: cell.pin(`CE${side}`),
    address,
    write: writes === LOW ? undefined : { data: data('DI'), enables, keepsReadsValid: false },
    read: onlyWrites ? undefined : { data: data('DO'), reset, duringWrite },
  };
}

export function dp16kd(cell: MappedCell): string[] {
  const contents = contentParameters('INITVAL_', 64).flatMap((parameter) =>
    cell.bits(parameter, 16 * PADDED_WORD).filter((_, index) => index % PADDED_WORD < WORD),
  );
  const ports = [ramPort(cell, 'A'), ramPort(cell, 'B')];
  return blockRam({ name: cell.name, byteWidth: 9, contents, ports });
}

export function mult18x18d(cell: MappedCell): string[] {
  for (const stage of ['INPUTA', 'INPUTB', 'PIPELINE', 'OUTPUT']) cell.require(`REG_${stage}_CLK`, 'NONE');
  const [a, b] = ['A', 'B'].map((side) => {
    if (cell.pin(`SOURCE${side}`) !== LOW) cell.refuse('fed by its neighbour');
    const bits = cell.pins(side, WORD);
    const sign = `${cell.pin(`SIGNED${side}`)} & ${bits[WORD - 1]}`;
    return vector([...bits, ...count(WORD).map(() => sign)]);
  });
  return [`wire [35:0] ${cell.name} = ${a} * ${b};`, ...drive(cell.pins('P', 2 * WORD), cell.name)];
}
