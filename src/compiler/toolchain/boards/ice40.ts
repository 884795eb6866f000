/** From a mapped iCE40 netlist to a bitstream: one slow run to route it, and a quick one for each clock. */
import { cached } from '../../../platform/cache.ts';
import { ToolError } from '../../../platform/errors.ts';
import { chipArguments, type Ice40Chip } from './chip.ts';
import { ice40ToolsVersion, runIce40Tool, type ToolJob, type ToolOutput } from './ice40Tools.ts';
import { tuneNetlist, type Tuning } from './ice40Tuning.ts';
import {
  type Bitstream,
  followRouter,
  parseReport,
  REPORT,
  REPORT_ARGUMENTS,
  type RouteOptions,
  type RouteReport,
} from './nextpnr.ts';

export interface RoutedIce40 extends RouteReport {
  readonly chip: Ice40Chip;
  /** nextpnr's netlist, with every cell's site and every net's wires. */
  readonly json: string;
}

const decoder = new TextDecoder();

/** Gives one output, and the report. */
async function runNextpnr(
  chip: Ice40Chip,
  { args, files, outputs }: Omit<ToolJob, 'tool'>,
  options: RouteOptions,
): Promise<[Uint8Array, RouteReport]> {
  const job: ToolJob = {
    tool: 'nextpnr-ice40',
    args: [...chipArguments(chip), ...args, ...REPORT_ARGUMENTS],
    files,
    outputs: [...outputs, REPORT],
  };
  let written: ToolOutput = [];
  await followRouter(async (onLine, signal) => {
    written = (await runIce40Tool(job, onLine, signal)) ?? [];
    return written.length > 0;
  }, options);
  return [written[0], parseReport(decoder.decode(written[1]))];
}

/** Places and routes for the fastest clock that nextpnr can reach. Cached by content. */
export function routeIce40(
  chip: Ice40Chip,
  netlist: string,
  pcf: string,
  options: RouteOptions = {},
): Promise<RoutedIce40> {
  const inputs = [chip, netlist, pcf, ice40ToolsVersion()];
  return cached({ kind: 'routing', code: import.meta.url, inputs }, async () => {
    const args = ['--json', 'mapped.json', '--pcf', 'pins.pcf', '--write', 'routed.json'];
    const files = { 'mapped.json': netlist, 'pins.pcf': pcf };
    const [json, report] = await runNextpnr(chip, { args, files, outputs: ['routed.json'] }, options);
    return { ...report, chip, json: decoder.decode(json) };
  });
}

/** nextpnr reads the tuned netlist back and times it again, so the report is that of these very bytes. */
export function packIce40(
  routed: RoutedIce40,
  tuning: Tuning,
  options: RouteOptions = {},
): Promise<Bitstream> {
  const inputs = [routed.chip, routed.json, tuning, ice40ToolsVersion()];
  return cached({ kind: 'bitstream', code: import.meta.url, inputs }, async () => {
    const { signal } = options;
    options.onProgress?.(`Setting the clock to ${Number(tuning.clockMHz.toFixed(3))} MHz`);
    const args = ['--json', 'tuned.json', '--no-pack', '--no-place', '--asc', 'top.asc'];
    const files = { 'tuned.json': tuneNetlist(routed.json, tuning) };
    const [asc, report] = await runNextpnr(routed.chip, { args, files, outputs: ['top.asc'] }, { signal });

    const log: string[] = [];
    const job = { args: ['top.asc', 'top.bin'], files: { 'top.asc': asc }, outputs: ['top.bin'] };
    const packed = await runIce40Tool({ tool: 'icepack', ...job }, (line) => log.push(line), signal);
    if (!packed) throw new ToolError(`icepack failed: ${log.join('\n')}`);
    return { ...report, bytes: packed[0] };
  });
}
