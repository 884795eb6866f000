/** Cells that are written straight into the netlist: those that Yosys cannot model, and the most numerous. */
import { dp16kd, mult18x18d } from './ecp5Cells.ts';
import { sbRam40 } from './ice40Cells.ts';
import { literalOf, type MappedCell, vector, type Wires } from './mappedCell.ts';
import { ramb4, ramb7 } from './xilinxCells.ts';

type Model = (cell: MappedCell) => string[];

/** One shift, which a simulator does in a step, where Yosys's model has a tree of multiplexers. */
function lut(cell: MappedCell, table: string, inputs: Wires, output: string): string[] {
  return [
    `assign ${cell.pin(output)} = ${literalOf(cell.bits(table, 2 ** inputs.length))} >> ${vector(inputs)};`,
  ];
}

/** The ECP5 and Xilinx both have a LUT4, with different pins. */
function plainLut(cell: MappedCell): string[] {
  if (!('Z' in cell.json.connections))
    return lut(cell, 'INIT', cell.pins('I', Number(cell.json.type[3])), 'O');
  const inputs = ['A', 'B', 'C', 'D'].map((port) => cell.pin(port));
  return lut(cell, 'INIT', inputs, 'Z');
}

const MODELS: readonly (readonly [RegExp, Model])[] = [
  [/^SB_LUT4$/, (cell) => lut(cell, 'LUT_INIT', cell.pins('I', 4), 'O')],
  [/^LUT[1-6]$/, plainLut],
  // As a wire, a clock's buffer leaves the circuit with one clock.
  [/^(BUFG|IBUFG?|OBUF)$/, (cell) => [`assign ${cell.pin('O')} = ${cell.pin('I')};`]],
  [/^SB_RAM40_4K$/, sbRam40],
  [/^DP16KD$/, dp16kd],
  [/^MULT18X18D$/, mult18x18d],
  [/^RAMB4(_S\d+){1,2}$/, ramb4],
  [/^RAMB(18|36)E1$/, ramb7],
];

export function ownModelOf(type: string): Model | undefined {
  return MODELS.find(([pattern]) => pattern.test(type))?.[1];
}
