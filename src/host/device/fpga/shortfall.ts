/** Says by how much a design missed, and which of its options would help. */
import type { Usage } from '../../../compiler/toolchain/boards/nextpnr.ts';
import type { DesignParameters } from '../../../machine/design/schema.ts';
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
const DEEPEST_PIPELINE = 3;

export function logicCellsIn(usage: readonly Usage[]): Usage | undefined {
  return usage.find(({ resource }) => RESOURCE_NAMES[resource] === LOGIC_CELLS);
}

function applicable(options: readonly (readonly [boolean, string])[]): string[] {
  return options.flatMap(([applies, advice]) => (applies ? [advice] : []));
}

function termAdvice({ architecture, evaluator }: DesignParameters): readonly [boolean, string] {
  const on = Object.keys(evaluator.terms).filter((name) => evaluator.terms[name] !== false);
  const costly = on.filter((name) => !CHEAP_TERMS.includes(name));
  return [
    architecture === 'brutus' && costly.length > 0,
    `in evaluator.terms, turn off some of ${costly.join(', ')}`,
  ];
}

function areaAdvice(parameters: DesignParameters, scarce: readonly string[]): string[] {
  const { cores = 1, search, generator, evaluator, link } = parameters;
  const isBrutus = parameters.architecture === 'brutus';
  const lacksLogic = scarce.some((name) => name !== 'block RAMs');
  const lacksRam = scarce.includes('block RAMs');
  const logic = applicable([
    termAdvice(parameters),
    [isBrutus && generator.arrays === 'split', 'set generator.arrays to "shared"'],
    [isBrutus && !evaluator.incremental, 'set evaluator.incremental to true'],
    [search.history === true, 'set search.history to false'],
    [search.refutation === true, 'set search.refutation to false'],
    [search.killers !== false, 'set search.killers to false'],
    [search.counterBits > LEAST.counterBits, `lower search.counterBits from ${search.counterBits}`],
    [search.stackPlies > LEAST.stackPlies, `lower search.stackPlies from ${search.stackPlies}`],
  ]);
  const ram = applicable([
    [link.bufferBytes > LEAST.bufferBytes, `lower link.bufferBytes from ${link.bufferBytes}`],
    [evaluator.incremental, 'set evaluator.incremental to false, which moves its tables into logic'],
    [search.history === true && !lacksLogic, 'set search.history to false'],
    [search.killers && !lacksLogic, 'set search.killers to false'],
  ]);
  const fewerCores = applicable([[cores > 1, `lower cores from ${cores}`]]);
  return [...fewerCores, ...(lacksLogic ? logic : []), ...(lacksRam ? ram : [])];
}

export function areaShortfall(parameters: DesignParameters, usage: readonly Usage[]): Shortfall {
  const over = usage.filter(({ used, available }) => used > available);
  const shown = over.length > 0 ? over : [logicCellsIn(usage) ?? usage[0]];
  const names = shown.map(({ resource }) => RESOURCE_NAMES[resource] ?? resource);
  const figures = shown.map(({ used, available }, index) => {
    const excess = used > available ? `${used - available} too many` : 'too crowded to place';
    return `${used} ${names[index]} of ${available} (${excess})`;
  });
  const advice = areaAdvice(parameters, names);
  return {
    problem: `It does not fit: it needs ${figures.join(' and ')}.`,
    advice: advice.length > 0 ? advice : ['choose a larger chip'],
  };
}

export function timingShortfall(parameters: DesignParameters, attempt: Attempt, limit: string): Shortfall {
  const { fmaxMHz, clock, slowestPath: path } = attempt;
  const { search, evaluator } = parameters;
  const late = (1e3 / fmaxMHz - 1e9 / clock.clockHz).toFixed(2);
  const where = path.length > 0 ? ` The slowest path runs from ${path[0]} through ${path.at(-1)}.` : '';
  return {
    problem: `It misses ${megahertzOf(clock)} MHz by ${late} ns: it reaches ${fmaxMHz.toFixed(2)} MHz.${where}`,
    advice: applicable([
      [limit !== '', limit],
      [
        parameters.architecture === 'brutus' && evaluator.pipeline < DEEPEST_PIPELINE,
        `raise evaluator.pipeline from ${evaluator.pipeline}`,
      ],
      termAdvice(parameters),
      [search.history === true, 'set search.history to false'],
      [search.refutation === true, 'set search.refutation to false'],
      [search.killers !== false, 'set search.killers to false'],
    ]),
  };
}
