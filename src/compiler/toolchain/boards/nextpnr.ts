/** What nextpnr says as it works and when it is done, for any family and either build. */
import { InputError, ToolError } from '../../../platform/errors.ts';

export interface Usage {
  /** nextpnr's name for a kind of site. */
  readonly resource: string;
  readonly used: number;
  readonly available: number;
}

export interface RouteReport {
  readonly usage: readonly Usage[];
  readonly fmaxMHz: number;
  /** The signals on the slowest path that kept their names, in order. */
  readonly slowestPath: readonly string[];
}

export interface Bitstream extends RouteReport {
  readonly bytes: Uint8Array;
}

export interface RouteOptions {
  /** Told each stage as it starts. */
  readonly onProgress?: (stage: string) => void;
  readonly signal?: AbortSignal;
}

/** There is too little of something, or so little to spare that no placement was found. */
export class DoesNotFit extends Error {
  constructor(readonly usage: readonly Usage[]) {
    super('The design does not fit the chip.');
  }
}

export const REPORT = 'report.json';
/** The caller judges the timing, since it may choose another clock. */
export const REPORT_ARGUMENTS = ['--timing-allow-fail', '--report', REPORT] as const;

const USAGE_LINE = /^Info:\s+(\w+):\s+(\d+)\/\s*(\d+)\s+\d+%/;
const NO_ROOM = /Unable to (find (a |legal )?placement|place cell)|Failed to expand region/i;
const BAD_PINOUT =
  /does not have a pin|does not exist for package|Unsupported package|PLL bel|PLL '.*PAD|cannot be bound|already bound/i;
const STAGES: readonly (readonly [RegExp, (match: RegExpExecArray) => string])[] = [
  [/^Info: Packing/, () => 'Packing'],
  [/^Info: Creating initial/, () => 'Placing'],
  [/^Info: Running simulated annealing/, () => 'Refining the placement'],
  [/^Info: Routing\.\./, () => 'Routing'],
  [/^Info:\s+\d+ \|.*\|\s+(\d+)\|.*\|$/, ([, left]) => `Routing, with ${left} connections left`],
];

/** Runs nextpnr with the given listener and signal, and tells whether it succeeded. */
export type Router = (onLine: (line: string) => void, signal: AbortSignal) => Promise<boolean>;

/**
 * Follows a run, and ends it as soon as packing shows that the chip is too small.
 * @throws DoesNotFit, InputError for a pin or a package that the chip lacks, or ToolError.
 */
export async function followRouter(router: Router, { onProgress, signal }: RouteOptions): Promise<void> {
  const usage: Usage[] = [];
  const errors: string[] = [];
  const hopeless = new AbortController();
  let lastLine = '';
  const onLine = (line: string): void => {
    const counts = USAGE_LINE.exec(line);
    if (counts) usage.push({ resource: counts[1], used: Number(counts[2]), available: Number(counts[3]) });
    else if (usage.some(({ used, available }) => used > available)) hopeless.abort(new DoesNotFit(usage));
    if (line.startsWith('ERROR: ')) errors.push(line.slice('ERROR: '.length));
    if (line.trim()) lastLine = line;
    for (const [pattern, describe] of STAGES) {
      const match = pattern.exec(line);
      if (match) onProgress?.(describe(match));
    }
  };
  if (await router(onLine, AbortSignal.any([hopeless.signal, ...(signal ? [signal] : [])]))) return;
  const cause = errors.at(0) ?? lastLine;
  if (BAD_PINOUT.test(cause)) throw new InputError(`nextpnr refuses the board's chip or pins: ${cause}`);
  if (NO_ROOM.test(cause) && usage.length > 0) throw new DoesNotFit(usage);
  throw new ToolError(`nextpnr failed: ${cause || 'it did not say why.'}`);
}

interface ReportFile {
  readonly utilization: Readonly<Record<string, Omit<Usage, 'resource'>>>;
  readonly fmax: Readonly<Record<string, { readonly achieved: number }>>;
  readonly critical_paths?: readonly {
    readonly from: string;
    readonly to: string;
    readonly path: readonly { readonly net?: string }[];
  }[];
}

export function parseReport(text: string): RouteReport {
  try {
    const { utilization, fmax, critical_paths: paths = [] } = JSON.parse(text) as ReportFile;
    const fmaxMHz = Math.min(...Object.values(fmax).map(({ achieved }) => achieved));
    if (!Number.isFinite(fmaxMHz)) throw new Error('it times no clock');
    const nets = paths.find(({ from, to }) => from === to)?.path.flatMap(({ net }) => net ?? []) ?? [];
    return {
      usage: Object.entries(utilization).map(([resource, counts]) => ({ resource, ...counts })),
      fmaxMHz,
      slowestPath: nets.filter((net) => !net.includes('$')),
    };
  } catch (error) {
    throw new ToolError(`Cannot read nextpnr's report: ${(error as Error).message}.`, { cause: error });
  }
}
