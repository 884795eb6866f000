/** A circuit's emitted Verilog, running in Verilator or Icarus. */
import { CLOCK } from '../hdl/names.ts';
import type { Port } from '../hdl/netlist.ts';
import type { VerilogSource } from '../toolchain/stageVerilog.ts';
import type { PortOutline } from '../toolchain/verilogParts.ts';
import { readHarness, type Command } from './command.ts';
import { Dialogue } from './dialogue.ts';
import { buildIcarus } from './icarus.ts';
import type { Kernel } from './kernel.ts';
import { buildVerilator, type VerilatorBuild } from './verilator.ts';

const WORD_BITS = 32;
/** From this width on, Verilator makes a vector an array of words, which the harness counts on. */
const NARROWEST_BUS = 96;

/** The ports of one direction, side by side in one vector, so that the harness suits every circuit. */
class Bus {
  readonly name: string;
  readonly fields = new Map<string, { readonly low: number; readonly width: number }>();
  readonly width: number;

  constructor(ports: readonly PortOutline[], direction: Port['direction']) {
    this.name = `${direction}s`;
    let low = 0;
    for (const { name, width } of ports.filter(
      (port) => port.direction === direction && port.name !== CLOCK,
    )) {
      this.fields.set(name, { low, width });
      low += width;
    }
    this.width = Math.max(NARROWEST_BUS, Math.ceil(low / WORD_BITS) * WORD_BITS);
  }

  connections(): string[] {
    return [...this.fields].map(([port, { low, width }]) => `.${port}(${this.name}[${low} +: ${width}])`);
  }
}

function wrapperText(top: string, ports: readonly PortOutline[], inputs: Bus, outputs: Bus): string {
  const clock = ports.some(({ name }) => name === CLOCK) ? [`.${CLOCK}(clk)`] : [];
  return `module circuit_wrapper (
  input wire clk,
  input wire [${inputs.width - 1}:0] inputs,
  output wire [${outputs.width - 1}:0] outputs
);
  ${top} circuit (
    ${[...clock, ...inputs.connections(), ...outputs.connections()].join(',\n    ')}
  );
endmodule
`;
}

class ExternalKernel implements Kernel {
  readonly signals: ReadonlyMap<string, number>;
  private readonly poked = new Map<string, bigint>();
  /** The outputs as binary digits, unless an input has changed since. */
  private settled: string | null = null;
  private inputDigits: string | null = null;

  constructor(
    private readonly dialogue: Dialogue,
    private readonly inputs: Bus,
    private readonly outputs: Bus,
  ) {
    this.signals = new Map([...inputs.fields, ...outputs.fields].map(([name, { width }]) => [name, width]));
  }

  poke(input: string, bits: bigint): void {
    if (bits === (this.poked.get(input) ?? 0n)) return;
    [this.settled, this.inputDigits] = [null, null];
    this.poked.set(input, bits);
  }

  peek(signal: string): bigint | null {
    const field = this.outputs.fields.get(signal);
    if (!field) return this.poked.get(signal) ?? 0n;
    const settled = this.settled ?? this.run(0, []).outputs;
    const end = this.outputs.width - field.low;
    const digits = settled.slice(end - field.width, end);
    return /^[01]+$/.test(digits) ? BigInt(`0b${digits}`) : null;
  }

  step(edges: number): void {
    this.run(edges, []);
  }

  stepUntil(outputs: readonly string[], edges: number): number {
    return this.run(edges, outputs).edges;
  }

  close(): void {
    this.dialogue.close();
  }

  private run(most: number, watched: readonly string[]): { edges: number; outputs: string } {
    const places = watched.flatMap((name) => this.outputs.fields.get(name)?.low ?? []);
    this.inputDigits ??= [...this.inputs.fields]
      .reduce((bits, [name, { low }]) => bits | ((this.poked.get(name) ?? 0n) << BigInt(low)), 0n)
      .toString(2)
      .padStart(this.inputs.width, '0');
    const order = [most, places.length, ...places, this.inputDigits];
    const [edges, outputs] = this.dialogue.ask(order.join(' ')).split(' ');
    this.settled = outputs;
    return { edges: Number(edges), outputs };
  }
}

export async function openExternalKernel(
  simulator: 'verilator' | 'icarus',
  verilog: VerilogSource,
  ports: readonly PortOutline[],
  goal: VerilatorBuild['goal'] = 'fastBuild',
): Promise<Kernel> {
  const [inputs, outputs] = [new Bus(ports, 'input'), new Bus(ports, 'output')];
  const files = { ...verilog.files, 'circuit_wrapper.v': wrapperText(verilog.top, ports, inputs, outputs) };
  const command: Command = await (simulator === 'verilator'
    ? buildVerilator({
        sources: { ...verilog, top: 'circuit_wrapper', files },
        harness: 'circuit_harness.cpp',
        goal,
      })
    : buildIcarus({
        top: 'circuit_bench',
        files: { 'circuit_bench.v': readHarness('circuit_bench.v'), ...files },
        defines: { ...verilog.defines, BENCH_INPUTS: `${inputs.width}`, BENCH_OUTPUTS: `${outputs.width}` },
      }));
  return new ExternalKernel(await Dialogue.open(command), inputs, outputs);
}
