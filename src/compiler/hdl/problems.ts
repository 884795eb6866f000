import type { SourceLocation } from './netlist.ts';
import { describeLocation } from './site.ts';

/** One mistake in a circuit's description. */
export interface Problem {
  /** The instance or signal concerned, from the top module down. */
  readonly path: string;
  /** Other paths where the same line makes the same mistake. */
  readonly alsoAt?: readonly string[];
  readonly message: string;
  readonly fix: string;
  readonly source: SourceLocation | undefined;
}

const PROBLEMS_SHOWN = 20;
const PATHS_SHOWN = 3;

/** A line that runs for 64 squares, or for each field of a struct, is still one mistake. */
function merged(problems: readonly Problem[]): Problem[] {
  const groups = new Map<string, { first: Problem; paths: Set<string> }>();
  for (const problem of problems) {
    const key = [describeLocation(problem.source), problem.message, problem.fix].join('\n');
    const group = groups.get(key) ?? { first: problem, paths: new Set() };
    groups.set(key, group);
    for (const path of [problem.path, ...(problem.alsoAt ?? [])]) group.paths.add(path);
  }
  return [...groups.values()].map(({ first, paths }) =>
    paths.size === 1 ? first : { ...first, alsoAt: [...paths].slice(1) },
  );
}

function describeProblem({ path, alsoAt = [], message, fix, source }: Problem): string {
  const paths = [path, ...alsoAt];
  const more = paths.length > PATHS_SHOWN ? ` and ${paths.length - PATHS_SHOWN} more` : '';
  const where = [source && describeLocation(source), paths.slice(0, PATHS_SHOWN).join(', ') + more];
  return `${[...where.filter(Boolean), message].join(': ')}\n  Fix: ${fix}`;
}

/** Every mistake that one run of the compiler found. */
export class HdlError extends Error {
  override readonly name = 'HdlError';
  readonly problems: readonly Problem[];

  /** @internal */
  constructor(found: readonly Problem[]) {
    const problems = merged(found);
    const lines = problems.slice(0, PROBLEMS_SHOWN).map(describeProblem);
    if (problems.length > PROBLEMS_SHOWN) lines.push(`... and ${problems.length - PROBLEMS_SHOWN} more.`);
    super(lines.join('\n'));
    this.problems = problems;
  }
}
