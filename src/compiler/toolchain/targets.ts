/** The FPGA families that Yosys maps to, and what each of their cells costs. */
import type { VerilogSource } from './stageVerilog.ts';

export const SYNTHESIS_TARGETS = ['virtex-e', 'ice40', 'ecp5', 'xc7'] as const;
export type SynthesisTarget = (typeof SYNTHESIS_TARGETS)[number];

export interface Area {
  /** Logic, inverters, and LUTs used as RAM or as shift registers. */
  readonly luts: number;
  readonly flipFlops: number;
  /** On xc7, in blocks of 18 kbit. */
  readonly blockRams: number;
}

interface Family {
  /** The synthesis command, with the hierarchy flattened and with it kept. */
  readonly flat: string;
  readonly hierarchical: string;
  /** The label of the step that follows the coarse ones. */
  readonly afterCoarse: string;
  /** Commands of our own, by the label of the family's step that they come before. */
  readonly before?: Readonly<Partial<Record<string, readonly string[]>>>;
  readonly costOf: (cellType: string) => Partial<Area>;
}

function xilinx(flags: string, bitsInLut: number): Family {
  return {
    flat: `synth_xilinx ${flags} -flatten`,
    hierarchical: `synth_xilinx ${flags}`,
    afterCoarse: 'map_memory',
    costOf(type) {
      if (/^(LUT[1-6]|INV|SRLC?\d+E?)$/.test(type)) return { luts: 1 };
      if (type.startsWith('FD')) return { flipFlops: 1 };
      if (type.startsWith('RAMB')) return { blockRams: type.startsWith('RAMB36') ? 2 : 1 };
      if (/^RAM\d+M$/.test(type)) return { luts: 4 };
      const ram = /^RAM(\d+)X1([SD])/.exec(type);
      return ram ? { luts: Math.ceil(Number(ram[1]) / bitsInLut) * (ram[2] === 'D' ? 2 : 1) } : {};
    },
  };
}

function lattice(command: string, costs: Readonly<Record<string, Partial<Area>>>): Family {
  return {
    flat: command,
    hierarchical: `${command} -noflatten`,
    afterCoarse: 'map_ram',
    costOf: (type) => Object.entries(costs).find(([prefix]) => type.startsWith(prefix))?.[1] ?? {},
  };
}

/** Yosys 0.55 miswires four bits of a block RAM that is 72 bits wide, so the stacks go to LUT RAM instead. */
const XC7_MEMORIES = 'setattr -set ram_style "distributed" t:$mem_v2 r:WIDTH>36 %i r:SIZE<=64 %i';

/**
 * An iCE40 runs out of cells before it runs out of time. A comparison takes two cells a bit on a carry chain, and one
 * in LUTs. And ABC is given a delay to meet, in its own picoseconds, in place of seeking the least.
 */
const ICE40_AREA = [
  'opt -nodffe -nosdff',
  'wreduce',
  'techmap t:$lt t:$le t:$gt t:$ge',
  'scratchpad -set abc9.D 17500',
];

export const families: Readonly<Record<SynthesisTarget, Family>> = {
  'virtex-e': xilinx('-family xcve -nowidelut', 16),
  xc7: { ...xilinx('-family xc7', 64), before: { map_memory: [XC7_MEMORIES] } },
  ice40: {
    ...lattice('synth_ice40 -abc9', {
      SB_LUT4: { luts: 1 },
      SB_DFF: { flipFlops: 1 },
      SB_RAM40: { blockRams: 1 },
    }),
    before: { coarse: ICE40_AREA },
  },
  // Wide multiplexers take more LUTs than they save here: with them, Hydra's fifth core does not fit.
  ecp5: lattice('synth_ecp5 -nowidelut', {
    LUT4: { luts: 1 },
    CCU2C: { luts: 2 },
    // Two slices hold the bits, and a third writes them.
    TRELLIS_DPR16X4: { luts: 6 },
    TRELLIS_FF: { flipFlops: 1 },
    DP16KD: { blockRams: 1 },
    PDPW16KD: { blockRams: 1 },
  }),
};

/**
 * Yosys seeks logic to share by weighing cells in pairs, which over several cores takes more memory than it has. So
 * replicated modules are kept whole until its coarse steps are over.
 */
export function keepingApart(replicated: readonly string[]): Record<'keep' | 'merge', string[]> {
  if (replicated.length === 0) return { keep: [], merge: [] };
  return {
    keep: [`setattr -mod -set keep_hierarchy 1 ${replicated.join(' ')}`],
    merge: ['setattr -mod -unset keep_hierarchy', 'flatten'],
  };
}

/** From Verilog that has been read to the family's cells. Its last step only checks and renames, and is left out. */
export function mappingScript(
  target: SynthesisTarget,
  { top, replicated = [] }: Pick<VerilogSource, 'top' | 'replicated'>,
  form: 'flat' | 'hierarchical' = 'flat',
): string[] {
  const { [form]: command, before: own = {}, afterCoarse } = families[target];
  const { keep, merge } = keepingApart(form === 'flat' ? replicated : []);
  const before = merge.length > 0 ? { ...own, [afterCoarse]: [...merge, ...(own[afterCoarse] ?? [])] } : own;
  const labels = ['', ...Object.keys(before), 'check'];
  const steps = labels
    .slice(1)
    .flatMap((to, at) => [`${command} -top ${top} -run ${labels[at]}:${to}`, ...(before[to] ?? [])]);
  return [...keep, ...steps];
}

/** The sum of some areas, each taken a number of times. */
export function totalArea(parts: readonly (readonly [Partial<Area>, number])[]): Area {
  const sum = (key: keyof Area): number =>
    parts.reduce((total, [area, times]) => total + (area[key] ?? 0) * times, 0);
  return { luts: sum('luts'), flipFlops: sum('flipFlops'), blockRams: sum('blockRams') };
}
