/** The ECP5's router and packer, which come from the user's PATH. */
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cached } from '../../../platform/cache.ts';
import { ToolError } from '../../../platform/errors.ts';
import { removeQuietly, temporaryFolder, writeWholeFiles } from '../../../platform/files.ts';
import { runProgram } from '../../../platform/processes.ts';
import { chipArguments, type Ecp5Chip } from './chip.ts';
import {
  type Bitstream,
  followRouter,
  parseReport,
  REPORT,
  REPORT_ARGUMENTS,
  type RouteOptions,
} from './nextpnr.ts';

export interface Ecp5Tools {
  readonly router: string;
  readonly packer: string;
}

export interface Ecp5Job {
  readonly chip: Ecp5Chip;
  readonly netlist: string;
  readonly lpf: string;
  readonly clockMHz: number;
}

/** The loop filter, as Project Trellis's ecppll sets it. nextpnr reads these from attributes alone. */
const PLL_ATTRIBUTES =
  '(* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)';

export function withPllAttributes(verilog: string): string {
  return verilog.replace(/^( *)(?=EHXPLLL )/gm, `$1${PLL_ATTRIBUTES}\n$1`);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The native build if there is one, or else YoWASP's. */
function findTool(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => folder !== '');
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return [name, `yowasp-${name}`].find((tool) => folders.some((at) => isProgram(join(at, tool + suffix))));
}

/** Null if there is no router. A router with no packer is a ToolError, which should come before the slow work. */
export function findEcp5Tools(): Ecp5Tools | null {
  const [router, packer] = ['nextpnr-ecp5', 'ecppack'].map(findTool);
  if (router === undefined) return null;
  if (packer !== undefined) return { router, packer };
  throw new ToolError(
    `${router} is on PATH, but neither ecppack nor yowasp-ecppack is. Install Project Trellis.`,
  );
}

function readOutput(folder: string, name: string, tool: string): Buffer {
  try {
    return readFileSync(join(folder, name));
  } catch (error) {
    throw new ToolError(`${tool} finished without writing ${name}.`, { cause: error });
  }
}

async function route({ router, packer }: Ecp5Tools, job: Ecp5Job, options: RouteOptions): Promise<Bitstream> {
  const cwd = temporaryFolder();
  try {
    writeWholeFiles(cwd, { 'mapped.json': job.netlist, 'pins.lpf': job.lpf });
    const files = ['--json', 'mapped.json', '--lpf', 'pins.lpf', '--textcfg', 'top.config'];
    const args = [...chipArguments(job.chip), ...files, '--freq', String(job.clockMHz), ...REPORT_ARGUMENTS];
    await followRouter(async (onLine, signal) => {
      const { status } = await runProgram(router, args, { cwd, onLine, signal, allowFailure: true });
      return status === 0;
    }, options);
    const report = parseReport(readOutput(cwd, REPORT, router).toString());
    await runProgram(packer, ['top.config', 'top.bit'], { cwd, signal: options.signal });
    return { ...report, bytes: readOutput(cwd, 'top.bit', packer) };
  } finally {
    removeQuietly(cwd);
  }
}

/** Routes and packs, whatever the timing: the caller must judge that. Cached by content. */
export async function routeEcp5(
  tools: Ecp5Tools,
  job: Ecp5Job,
  options: RouteOptions = {},
): Promise<Bitstream> {
  const { stdout, stderr } = await runProgram(tools.router, ['--version'], { signal: options.signal });
  const key = { kind: 'bitstream', code: import.meta.url, inputs: [job, tools, stdout + stderr] };
  return cached(key, () => route(tools, job, options));
}
