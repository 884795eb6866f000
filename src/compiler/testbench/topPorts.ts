/** The ports of somebody's top module, as the simulator that is to run it sees them. */
import { readFileSync } from 'node:fs';
import { readVerilog } from '../toolchain/readVerilog.ts';
import type { VerilogSource } from '../toolchain/stageVerilog.ts';
import type { PortOutline } from '../toolchain/verilogParts.ts';
import { buildIcarus } from './icarus.ts';
import { verilatedHeader } from './verilator.ts';

const DIRECTIONS: Readonly<Record<string, string>> = { IN: 'input', OUT: 'output', INOUT: 'inout' };

const READERS = {
  async sim(source: VerilogSource): Promise<PortOutline[]> {
    const { modules, top } = await readVerilog(source);
    return modules.flatMap(({ name, ports }) => (name === top ? ports : []));
  },

  /** Its header declares each as in `VL_IN8(&clk,0,0)`. */
  async verilator(source: VerilogSource): Promise<PortOutline[]> {
    const declared = (await verilatedHeader(source)).matchAll(
      /VL_(INOUT|IN|OUT)\w*\(\(?&(\w+)\)?(\[\S*\])?,(\d+),(\d+)/g,
    );
    return [...declared].map(([, direction, name, , high, low]) => ({
      name,
      direction: DIRECTIONS[direction],
      width: Number(high) - Number(low) + 1,
    }));
  },

  /** Its image lists each after the top's scope, as in `.port_info 0 /INPUT 1 "clk"`. */
  async icarus(source: VerilogSource): Promise<PortOutline[]> {
    const { args } = await buildIcarus(source);
    const scopes = readFileSync(args[args.length - 1], 'latin1').split(/^\S+ \.scope /m);
    const top = scopes.find((scope) => scope.startsWith(`module, "${source.top}" "${source.top}"`)) ?? '';
    return [...top.matchAll(/\.port_info \d+ \/(\w+) (\d+) "(.*)"/g)].map(([, direction, width, name]) => ({
      name,
      direction: direction.toLowerCase(),
      width: Number(width),
    }));
  },
};

export function topPorts(simulator: keyof typeof READERS, source: VerilogSource): Promise<PortOutline[]> {
  return READERS[simulator](source);
}
