/** What synthesis made of a design, as Verilog that any of the simulators can run in the design's place. */
import { cached } from '../../../platform/cache.ts';
import type { VerilogSource } from '../stageVerilog.ts';
import { mapDesign } from '../synthesize.ts';
import type { SynthesisTarget } from '../targets.ts';
import { type YosysOptions, yosysVersion } from '../yosys.ts';
import type { JsonDesign, JsonModule } from '../yosysJson.ts';
import { LibraryModels } from './libraryModels.ts';
import { isConstant, MappedCell, vector, wireOf } from './mappedCell.ts';
import { ownModelOf } from './ownModels.ts';

/** A wrapper of the user may have ports whose names need escaping. */
function portName(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) ? name : `\\${name} `;
}

function topModule(name: string, { ports, cells }: JsonModule, library: LibraryModels): string {
  const logic = Object.values(cells).filter(({ type }) => type !== '$scopeinfo');
  const connected = [
    ...Object.values(ports).map(({ bits }) => bits),
    ...logic.flatMap(({ connections }) => Object.values(connections)),
  ];
  const wires = new Set(connected.flat().map(wireOf));
  const head = Object.entries(ports).map(
    ([port, { direction, bits }]) =>
      `${direction} wire ${bits.length > 1 ? `[${bits.length - 1}:0] ` : ''}${portName(port)}`,
  );
  const body = [
    ...[...wires].filter((wire) => !isConstant(wire)).map((wire) => `wire ${wire};`),
    ...Object.entries(ports).map(([port, { direction, bits }]) => {
      const sides = [portName(port), vector(bits.map(wireOf))];
      return `assign ${(direction === 'input' ? sides.reverse() : sides).join(' = ')};`;
    }),
    ...logic.flatMap((json, index) => {
      const cell = new MappedCell(`cell$${index}`, json);
      return ownModelOf(json.type)?.(cell) ?? library.instantiate(cell);
    }),
  ];
  return `module ${name} (${head.join(', ')});\n${body.map((line) => `  ${line}\n`).join('')}endmodule\n`;
}

/**
 * Maps Verilog to a family's cells, as `synth` does, and gives the netlist with a model of every cell, block
 * RAMs included. It has the same top module and ports. Cached by content.
 */
export async function gateNetlist(
  source: VerilogSource,
  target: SynthesisTarget,
  options: YosysOptions = {},
): Promise<VerilogSource> {
  const { top } = source;
  const { json } = await mapDesign(source, target, options);
  const inputs = [json, top, target, await yosysVersion(options)];
  return cached({ kind: 'gates', code: import.meta.url, inputs }, async () => {
    const library = new LibraryModels(target);
    const netlist = topModule(top, (JSON.parse(json) as JsonDesign).modules[top], library);
    return { top, files: { 'cells.v': await library.verilog(options), 'netlist.v': netlist } };
  });
}
