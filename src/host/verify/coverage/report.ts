const COVERAGE_KINDS = ['states', 'transitions', 'events'] as const;
export type Kind = (typeof COVERAGE_KINDS)[number];

export interface Covered {
  readonly reached: number;
  readonly total: number;
  readonly unreached: readonly { readonly name: string; readonly source: string | null }[];
}

export type CoverageReport = Readonly<Record<Kind, Covered>>;

/** A line of counts, then each thing that was not reached, with its place in the source. */
export function describeCoverage(report: CoverageReport): string[] {
  const nouns = { states: 'state', transitions: 'transition', events: 'chess event' };
  const counts = COVERAGE_KINDS.map(
    (kind) => `${report[kind].reached} of ${report[kind].total} ${nouns[kind]}s`,
  );
  const missed = COVERAGE_KINDS.flatMap((kind) =>
    report[kind].unreached.map(
      ({ name, source }) => `  unreached ${nouns[kind]}: ${name}${source ? `  (${source})` : ''}`,
    ),
  );
  return [`Coverage: ${counts.join(', ')}.`, ...missed];
}
