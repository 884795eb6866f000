/**
 * Area and depth through Yosys. The three figures take a run each, cached apart, so a caller that wants only
 * one need not wait for the others.
 */
import { cached } from '../../platform/cache.ts';
import { InputError } from '../../platform/errors.ts';
import { type Depth, parseLongestPath } from './longestPath.ts';
import { runOnVerilog, stageVerilog, type VerilogSource } from './stageVerilog.ts';
import {
  type Area,
  families,
  keepingApart,
  mappingScript,
  SYNTHESIS_TARGETS,
  type SynthesisTarget,
  totalArea,
} from './targets.ts';
import { type YosysOptions, yosysVersion } from './yosys.ts';
import { sourceName } from './yosysJson.ts';

export type { Depth, PathStep } from './longestPath.ts';
export { type Area, SYNTHESIS_TARGETS, type SynthesisTarget } from './targets.ts';

export interface MappedDesign extends Area {
  /** How many there are of each of the family's cells. */
  readonly cells: Readonly<Record<string, number>>;
  /** The flat netlist as Yosys's JSON, for place and route or for simulating gates. */
  readonly json: string;
}

/** The area of a module's own logic in all its instances together, without the modules inside it. */
export interface ModuleArea extends Area {
  readonly name: string;
  readonly instances: number;
}

export interface Synthesis extends Area, Depth {
  readonly target: SynthesisTarget;
  readonly cells: MappedDesign['cells'];
  readonly modules: readonly ModuleArea[];
}

/** A path ends at the ports of a writable memory this large, as it would at a block RAM's. */
const LARGE_MEMORY_WORDS = 1024;
/** And at those of any memory that is wider than this, such as a network's. */
const WIDE_MEMORY_BITS = 128;
const REPORT = 'report.txt';
const COUNT_CELLS = `tee -q -o ${REPORT} stat -json`;

/** Area whole and by module, logic levels and the critical path. */
export async function synthesize(
  source: VerilogSource,
  target: SynthesisTarget,
  options: YosysOptions = {},
): Promise<Synthesis> {
  const stage = (name: string): YosysOptions => ({
    ...options,
    onProgress: (pass) => options.onProgress?.(`${name}: ${pass}`),
  });
  const { luts, flipFlops, blockRams, cells } = await mapDesign(source, target, stage('area'));
  const depth = await measureDepth(source, stage('depth'));
  const modules = await measureModules(source, target, stage('modules'));
  return { target, luts, flipFlops, blockRams, cells, ...depth, modules };
}

/** The flattened design in a family's cells. */
export async function mapDesign(
  source: VerilogSource,
  target: SynthesisTarget,
  options: YosysOptions = {},
): Promise<MappedDesign> {
  const { costOf } = familyOf(target);
  const script = [...mapping(target, source, 'flat'), 'hierarchy -purge_lib', COUNT_CELLS, 'write_json'];
  const { report, stdout } = await run(source, script, options);
  const cells = cellCounts(report).get(source.top) ?? {};
  return {
    ...totalArea(Object.entries(cells).map(([type, count]) => [costOf(type), count])),
    cells,
    json: stdout,
  };
}

/** The longest path in four-input LUTs, whatever the family. */
export async function measureDepth(source: VerilogSource, options: YosysOptions = {}): Promise<Depth> {
  // Dressing gives the mapped nets their old names, and changes nothing else.
  const steps = (range: string): string => `synth -flatten -lut 4 -top ${source.top} -run ${range}`;
  const { keep, merge } = keepingApart(source.replicated ?? []);
  const script = [
    'scratchpad -set abc.dress 1',
    ...[...keep, steps(':fine'), ...merge],
    // Yosys would take hours to build these of flip-flops. Under another name it leaves them whole.
    `chtype -set large_memory t:$mem_v2 r:SIZE>=${LARGE_MEMORY_WORDS} %i r:RD_CLK_ENABLE>0 %i r:WR_PORTS>0 %i`,
    `chtype -set large_memory t:$mem_v2 r:WIDTH>${WIDE_MEMORY_BITS} %i r:RD_CLK_ENABLE>0 %i`,
    steps('fine:check'),
    'chtype -map large_memory $mem_v2',
    `tee -q -o ${REPORT} ltp -noff`,
  ];
  return parseLongestPath((await run(source, script, options)).report, stageVerilog(source).restoreNames);
}

/**
 * Each module mapped on its own, largest first. Nothing is shared or folded across ports, so together they
 * usually come to more than the flattened design.
 */
export async function measureModules(
  source: VerilogSource,
  target: SynthesisTarget,
  options: YosysOptions = {},
): Promise<ModuleArea[]> {
  const { costOf } = familyOf(target);
  const counts = cellCounts(
    (await run(source, [...mapping(target, source, 'hierarchical'), COUNT_CELLS], options)).report,
  );
  const found = new Map<string, ModuleArea>();
  const visits: [string, number][] = [[source.top, 1]];
  for (const [module, times] of visits) {
    const name = sourceName(module);
    const parts: [Partial<Area>, number][] = [[found.get(name) ?? {}, 1]];
    for (const [type, count] of Object.entries(counts.get(module) ?? {})) {
      if (counts.has(type)) visits.push([type, count * times]);
      else parts.push([costOf(type), count * times]);
    }
    found.set(name, { name, instances: (found.get(name)?.instances ?? 0) + times, ...totalArea(parts) });
  }
  return [...found.values()].sort((a, b) => b.luts - a.luts);
}

function familyOf(target: SynthesisTarget): (typeof families)[SynthesisTarget] {
  if (SYNTHESIS_TARGETS.includes(target)) return families[target];
  throw new InputError(`There is no target "${target}". Choose from ${SYNTHESIS_TARGETS.join(', ')}.`);
}

/** A family's last step is slow on a large design, and only one of its commands is needed. */
function mapping(target: SynthesisTarget, source: VerilogSource, form: 'flat' | 'hierarchical'): string[] {
  return [...mappingScript(target, source, form), 'blackbox =A:whitebox'];
}

async function run(
  source: VerilogSource,
  script: readonly string[],
  options: YosysOptions,
): Promise<{ report: string; stdout: string }> {
  const staged = stageVerilog(source);
  // The entry is Yosys's own output, and the key is all that Yosys is given, so only the runner's code counts.
  const inputs = [staged.files, staged.script, script, await yosysVersion(options)];
  return cached(
    { kind: 'synthesis', code: new URL('./yosys.ts', import.meta.url).href, inputs },
    async () => {
      const { files, stdout } = await runOnVerilog(staged, { script, outputs: [REPORT] }, options);
      return { report: files[REPORT], stdout };
    },
  );
}

/** For each module, how many cells of each type it has. */
function cellCounts(report: string): Map<string, Record<string, number>> {
  type Statistics = { modules: Record<string, { num_cells_by_type: Record<string, number> }> };
  const { modules } = JSON.parse(report) as Statistics;
  return new Map(
    Object.entries(modules).map(([name, module]) => [name.replace(/^\\/, ''), module.num_cells_by_type]),
  );
}
