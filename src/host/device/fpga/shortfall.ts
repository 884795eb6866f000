/** Says by how much a design missed, and which of its options would help. */
import type { Usage } from '../../../compiler/toolchain/boards/nextpnr.ts';
import { byArchitecture, type Design } from '../../../machine/design/design.ts';
import type { Attempt } from './flows.ts';
import { megahertzOf } from './project.ts';

export interface Shortfall {
  readonly problem: string;
  /** The most effective first. */
  readonly advice: readonly string[];
}

const LOGIC_CELLS = 'logic cells';
const RESOURCE_NAMES: Readonly<Partial<Record<string, string>>> = {
  ICESTORM_LC: LOGIC_CELLS,
  ICESTORM_RAM: 'block RAMs',
  TRELLIS_COMB: LOGIC_CELLS,
  TRELLIS_FF: 'flip-flops',
  DP16KD: 'block RAMs',
  MULT18X18D: 'multipliers',
};
const CHEAP_TERMS = ['material', 'pieceSquare'];
const LEAST = { stackPlies: 8, counterBits: 24, bufferBytes: 512 };
const SMALLEST_ARRAYS = 'shared';
const DEEPEST_PIPELINE = 3;

export function logicCellsIn(usage: readonly Usage[]): Usage | undefined {
  return usage.find(({ resource }) => RESOURCE_NAMES[resource] === LOGIC_CELLS);
}

type Advice = readonly (readonly [applies: boolean, advice: string])[];

function applicable(options: Advice): string[] {
  return options.flatMap(([applies, advice]) => (applies ? [advice] : []));
}

/** The options, beside the sizes that every machine has, that save logic, block RAM and time. */
function savingsOf(design: Design): Partial<Record<'logic' | 'ram' | 'time', Advice>> {
  return byArchitecture(design, {
    brutus({ parameters: { search, generator, evaluator }, terms }) {
      const costly = terms.map(({ name }) => name).filter((name) => !CHEAP_TERMS.includes(name));
      const fewerTerms = [
        costly.length > 0,
        `in evaluator.terms, turn off some of ${costly.join(', ')}`,
      ] as const;
      const off = (...names: ('history' | 'refutation' | 'killers')[]): Advice =>
        names.map((name) => [Boolean(search[name]), `set search.${name} to false`]);
      const orderings = off('history', 'refutation', 'killers');
      const { incremental, pipeline } = evaluator;
      const advice: Record<'logic' | 'ram' | 'time', Advice> = {
        logic: [
          fewerTerms,
          [generator.arrays !== SMALLEST_ARRAYS, `set generator.arrays to "${SMALLEST_ARRAYS}"`],
          [!incremental, 'set evaluator.incremental to true'],
          ...orderings,
        ],
        ram: [
          [incremental, 'set evaluator.incremental to false, which moves its tables into logic'],
          ...off('history', 'killers'),
        ],
        time: [
          [pipeline < DEEPEST_PIPELINE, `raise evaluator.pipeline from ${pipeline}`],
          fewerTerms,
          ...orderings,
        ],
      };
      return advice;
    },
    'belle-1976': () => ({}),
    cheops: () => ({}),
  });
}

function areaAdvice(design: Design, scarce: readonly string[]): string[] {
  const { cores, search } = design;
  const { bufferBytes } = design.parameters.link;
  const savings = savingsOf(design);
  const logic: Advice = [
    ...(savings.logic ?? []),
    [search.counterBits > LEAST.counterBits, `lower search.counterBits from ${search.counterBits}`],
    [search.stackPlies > LEAST.stackPlies, `lower search.stackPlies from ${search.stackPlies}`],
  ];
  const ram: Advice = [
    [bufferBytes > LEAST.bufferBytes, `lower link.bufferBytes from ${bufferBytes}`],
    ...(savings.ram ?? []),
  ];
  const all: Advice = [
    [cores > 1, `lower cores from ${cores}`],
    ...(scarce.some((name) => name !== 'block RAMs') ? logic : []),
    ...(scarce.includes('block RAMs') ? ram : []),
  ];
  return [...new Set(applicable(all))];
}

export function areaShortfall(design: Design, usage: readonly Usage[]): Shortfall {
  const over = usage.filter(({ used, available }) => used > available);
  const shown = over.length > 0 ? over : [logicCellsIn(usage) ?? usage[0]];
  const names = shown.map(({ resource }) => RESOURCE_NAMES[resource] ?? resource);
  const figures = shown.map(({ used, available }, index) => {
    const excess = used > available ? `${used - available} too many` : 'too crowded to place';
    return `${used} ${names[index]} of ${available} (${excess})`;
  });
  const advice = areaAdvice(design, names);
  return {
    problem: `It does not fit: it needs ${figures.join(' and ')}.`,
    advice: advice.length > 0 ? advice : ['choose a larger chip'],
  };
}

export function timingShortfall(design: Design, attempt: Attempt, limit: string): Shortfall {
  const { fmaxMHz, clock, slowestPath: path } = attempt;
  const late = (1e3 / fmaxMHz - 1e9 / clock.clockHz).toFixed(2);
  const where = path.length > 0 ? ` The slowest path runs from ${path[0]} through ${path.at(-1)}.` : '';
  return {
    problem: `It misses ${megahertzOf(clock)} MHz by ${late} ns: it reaches ${fmaxMHz.toFixed(2)} MHz.${where}`,
    advice: applicable([[limit !== '', limit], ...(savingsOf(design).time ?? [])]),
  };
}
