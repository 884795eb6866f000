import type { SourceLocation } from './netlist.ts';
import { describeLocation } from './site.ts';

/** One mistake in a circuit's description. */
export interface Problem {
  /** The instance or signal concerned, from the top module down. */
  readonly path: string;
  readonly message: string;
  readonly fix: string;
  readonly source: SourceLocation | undefined;
}

const PROBLEMS_SHOWN = 20;

function describeProblem({ path, message, fix, source }: Problem): string {
  return `${describeLocation(source)}: ${path === '' ? '' : `${path}: `}${message}\n  Fix: ${fix}`;
}

/** Every mistake that one run of the compiler found. */
export class HdlError extends Error {
  override readonly name = 'HdlError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    const lines = problems.slice(0, PROBLEMS_SHOWN).map(describeProblem);
    if (problems.length > PROBLEMS_SHOWN) lines.push(`... and ${problems.length - PROBLEMS_SHOWN} more.`);
    super(lines.join('\n'));
    this.problems = problems;
  }
}
