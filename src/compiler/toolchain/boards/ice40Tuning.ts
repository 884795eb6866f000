/**
 * The best clock is known only after routing, yet the PLL's dividers and some constants depend on it. So the
 * constants are held in LUTs of their own, and both are set in the routed netlist. No cell or wire moves.
 */
import type { JsonCell, JsonModule } from '../yosysJson.ts';

export interface Tuning {
  readonly clockMHz: number;
  /** The PLL's parameters. */
  readonly dividers: Readonly<Record<string, { readonly width: number; readonly value: bigint }>>;
  /** The output of the module that `tunableConstant` wrote. */
  readonly constant: number;
}

const MARK = 'tunable_bit';
const LUT_ENTRIES = 16;

/** Verilog for a module with one constant output, which synthesis cannot fold away. */
export function tunableConstant(module: string, port: string, width: number): string {
  const luts = Array.from(
    { length: width },
    (_, bit) => `  (* keep, ${MARK} = ${bit} *) SB_LUT4 #(.LUT_INIT(16'h0)) lut${bit} (.O(${port}[${bit}]));`,
  );
  return [`module ${module} (output wire [${width - 1}:0] ${port});`, ...luts, 'endmodule', ''].join('\n');
}

interface RoutedModule extends JsonModule {
  readonly settings: Record<string, string>;
}

function tunedCell(cell: JsonCell, { dividers, constant }: Tuning): JsonCell {
  const changes: Record<string, string> = {};
  const bit = cell.attributes[MARK];
  if (bit !== undefined) changes.LUT_INIT = String((constant >> parseInt(bit, 2)) & 1).repeat(LUT_ENTRIES);
  for (const [name, { width, value }] of cell.type === 'ICESTORM_PLL' ? Object.entries(dividers) : []) {
    changes[name] = value.toString(2).padStart(width, '0');
  }
  return { ...cell, parameters: { ...cell.parameters, ...changes } };
}

/** Each bit that the constant needs must still have a LUT that only holds it. */
function checkTunable(cells: readonly JsonCell[], { constant }: Tuning): void {
  const holders = cells.filter(({ parameters }) => parameters.DFF_ENABLE === '0');
  const bits = new Set(holders.map(({ attributes }) => parseInt(attributes[MARK] ?? '', 2)));
  const isHeld = [...constant.toString(2)].every((_, bit) => bits.has(bit));
  if (isHeld && cells.filter(({ type }) => type === 'ICESTORM_PLL').length === 1) return;
  throw new Error('The routed netlist has lost its PLL or the LUTs of its constant.');
}

/** What nextpnr wrote with `--write`, changed for another clock. */
export function tuneNetlist(routed: string, tuning: Tuning): string {
  const design = JSON.parse(routed) as { modules: Record<string, RoutedModule> };
  const [[name, module]] = Object.entries(design.modules);
  checkTunable(Object.values(module.cells), tuning);
  const cells = Object.entries(module.cells).map(([key, cell]) => [key, tunedCell(cell, tuning)] as const);
  const settings = { ...module.settings, target_freq: (tuning.clockMHz * 1e6).toFixed(6) };
  return JSON.stringify({
    ...design,
    modules: { [name]: { ...module, settings, cells: Object.fromEntries(cells) } },
  });
}
