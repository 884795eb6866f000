import { checkInterface, type ModuleDefinition, type ModulePorts } from './module.ts';
import { isIdentifier, isKeyword } from './names.ts';
import { abandon, report } from './scope.ts';
import { describeInput } from './shape.ts';
import { Site } from './site.ts';
import type { Fields } from './struct.ts';

/** A string, a 32-bit integer, a real, or a vector of bits. */
export type BlackBoxParameter = string | number | { readonly width: number; readonly value: bigint };

export interface BlackBoxDescription<Inputs extends Fields, Outputs extends Fields> extends ModulePorts<
  Inputs,
  Outputs
> {
  readonly parameters?: Readonly<Record<string, BlackBoxParameter>>;
}

/** What to give instead, or null if Verilog can spell it. */
function fixFor(parameter: BlackBoxParameter): string | null {
  if (typeof parameter === 'string') return /^[ -~]*$/.test(parameter) ? null : 'use printable ASCII.';
  if (typeof parameter === 'number') {
    const fits = Number.isInteger(parameter) ? (parameter | 0) === parameter : Number.isFinite(parameter);
    return fits ? null : 'give a finite number; past 32 bits, give { width, value }.';
  }
  if (typeof parameter?.value !== 'bigint' || !Number.isInteger(parameter.width) || parameter.width < 1) {
    return 'give a string, a number, or { width, value } with a bigint for the value.';
  }
  const { width, value } = parameter;
  return BigInt.asUintN(width, value) === value ? null : `give a value that fits ${width} unsigned bits.`;
}

/** A vendor's cell, such as a PLL: it is instantiated under its own name, and no Verilog is written for it. */
export function defineBlackBox<Inputs extends Fields, Outputs extends Fields>(
  cell: string,
  description: BlackBoxDescription<Inputs, Outputs>,
): ModuleDefinition<Inputs, Outputs> {
  checkInterface(cell, description);
  const { inputs, outputs, parameters = {} } = description;
  for (const name of [cell, ...Object.keys(parameters)]) {
    if (isIdentifier(name) && !isKeyword(name)) continue;
    report({ message: `"${name}" is not a Verilog name`, fix: "spell it as the cell's vendor does." });
  }
  for (const [name, parameter] of Object.entries(parameters)) {
    const fix = fixFor(parameter);
    if (fix === null) continue;
    report({ message: `the parameter ${name} of ${cell} cannot be ${describeParameter(parameter)}`, fix });
  }
  return { name: cell, inputs, outputs, body() {}, site: new Site(), blackBox: { cell, parameters } };
}

/** A module that is already written in Verilog, as a part. Its text is emitted beside the circuit, and simulated. */
export function defineVerilogModule<Inputs extends Fields, Outputs extends Fields>(
  name: string,
  { verilog, ...description }: BlackBoxDescription<Inputs, Outputs> & { readonly verilog: string },
): ModuleDefinition<Inputs, Outputs> {
  const part = defineBlackBox(name, description);
  if (typeof verilog !== 'string' || !new RegExp(`\\bmodule\\s+${name}(?![\\w$])`).test(verilog)) {
    const fix = "give the file's text, not its path, and the name of a module in it.";
    abandon({ message: `the Verilog given for ${name} has no module of that name`, fix });
  }
  return { ...part, blackBox: { cell: name, parameters: description.parameters ?? {}, verilog } };
}

function describeParameter(parameter: BlackBoxParameter): string {
  const isVector = typeof parameter === 'object' && typeof parameter?.value === 'bigint';
  return describeInput(isVector ? parameter.value : parameter);
}
