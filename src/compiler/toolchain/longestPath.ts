import { ToolError } from '../../platform/errors.ts';

export interface PathStep {
  /** The LUTs passed so far. */
  readonly level: number;
  /**
   * The path of the signal that has this value or its inverse. Inside an expression it is the instance's path
   * and the Verilog's file and line, as in `square[48].chip (square.v:114)`.
   */
  readonly signal: string;
}

export interface Depth {
  readonly logicLevels: number;
  /** From its start to its end. Levels at which mapping left nothing of the design's own are missing. */
  readonly criticalPath: readonly PathStep[];
}

/** What is left of a signal's name once Yosys and ABC have renamed it. */
function ownName(mapped: string): string | undefined {
  const name = mapped
    .replace(/^(\$abc\$\d+\$)+(?!new_n\d+)/, '')
    .replace(/_new_?(_inv_?)?$/, '')
    .replace(/ (?=\[\d+\]$)/, '')
    .replaceAll('\\', '');
  if (!name.includes('$')) return name;
  const scope = /^\$?flatten([^$]*)\.\$/.exec(name)?.[1];
  const place = /staged\d+\.v:[1-9]\d*/.exec(name)?.[0];
  return scope && place ? `${scope} (${place})` : (scope ?? place);
}

/** Reads the report of Yosys's `ltp` on a flat design. */
export function parseLongestPath(report: string, restoreNames: (text: string) => string): Depth {
  const length = /\(length=(-?\d+)\)/.exec(report)?.[1];
  if (length === undefined) throw new ToolError('Yosys did not report a longest path.');
  const logicLevels = Math.max(0, Number(length));
  const criticalPath = [...report.matchAll(/^ *(\d+|ff): (.*?)(?: \(via .*\))?$/gm)].flatMap(
    ([, level, mapped]) => {
      const signal = ownName(mapped);
      return signal === undefined
        ? []
        : [{ level: level === 'ff' ? logicLevels : Number(level), signal: restoreNames(signal) }];
    },
  );
  return { logicLevels, criticalPath };
}
