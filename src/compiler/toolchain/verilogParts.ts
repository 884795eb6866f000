import { InputError } from '../../platform/errors.ts';
import type { Module, Netlist, Port } from '../hdl/netlist.ts';
import { emitVerilog } from '../verilog/emit.ts';
import { runOnVerilog, stageVerilog, type VerilogSource } from './stageVerilog.ts';
import type { JsonDesign } from './yosysJson.ts';

export type PortOutline = Pick<Port, 'name' | 'width'> & { readonly direction: string };

export const describePort = (port: Omit<PortOutline, 'name'> | undefined): string =>
  port === undefined
    ? 'missing'
    : `an ${port.direction} of ${port.width} ${port.width === 1 ? 'bit' : 'bits'}`;

/** The ports of an instance in the top, with its parameters applied. */
async function portsOfInstance(source: VerilogSource, instance: string): Promise<PortOutline[]> {
  const script = [`hierarchy -check -top ${source.top}`, 'proc -noopt', 'write_json'];
  const { modules } = JSON.parse(
    (await runOnVerilog(stageVerilog(source), { script }, {})).stdout,
  ) as JsonDesign;
  const { ports } = modules[modules[source.top].cells[instance].type];
  return Object.entries(ports).map(([name, { direction, bits }]) => ({
    name,
    direction,
    width: bits.length,
  }));
}

/** Tools pad or cut a port of the wrong width, and leave one that is not listed floating, all without a word. */
export async function checkVerilogPart(part: Module, { modules }: Netlist): Promise<void> {
  const instance = { name: 'part', module: part.name, inputs: {} };
  const trial: Module = { name: 'trial', ports: [], cells: [], memories: [], instances: [instance] };
  const others = modules.filter(({ blackBox }) => blackBox?.verilog !== undefined);
  const { files, top } = emitVerilog({ top: trial.name, modules: [...others, trial] });
  const actual = await portsOfInstance({ files, top }, instance.name);
  const faults = [...new Set([...part.ports, ...actual].map(({ name }) => name))].flatMap((name) => {
    const [given, found] = [part.ports, actual].map((ports) =>
      describePort(ports.find((port) => port.name === name)),
    );
    return given === found
      ? []
      : `${part.blackBox?.cell}: the port ${name} is ${found} in the Verilog, but ${given} in its definition.`;
  });
  if (faults.length > 0) throw new InputError(faults.join('\n'));
}
