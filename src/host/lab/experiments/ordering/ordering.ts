/** Buchner's experiment: the size of the tree under each move ordering, and for a core its cycles and its area too. */
import { z } from 'zod';
import { mapDesign } from '../../../../compiler/toolchain/synthesize.ts';
import { formatFen } from '../../../../machine/chess/fen.ts';
import type { Position } from '../../../../machine/chess/position.ts';
import type { PositionRecord } from '../../../../machine/chess/records.ts';
import { withSearch, type Design } from '../../../../machine/design/design.ts';
import { InputError } from '../../../../platform/errors.ts';
import { mapInOrder } from '../../../../platform/inOrder.ts';
import { loadDesign } from '../../../device/designFile.ts';
import type { Device } from '../../../device/device.ts';
import { isSerial, openDevice, type DeviceName } from '../../../device/openDevice.ts';
import { rtlOf } from '../../../device/rtl.ts';
import type { Journal } from '../../journal.ts';
import type { Findings, ExperimentSetup } from '../experiment.ts';
import { findingsOf } from './findings.ts';
import { DEEPEST_WITHOUT_ORDER, HEURISTICS, NONE, STATIC } from './heuristics.ts';
import { hostSearchOver } from './hostSearch.ts';
import { Measure, Size, type Trial } from './measures.ts';

export { OUTLINE } from './findings.ts';

const DEFAULT_DEPTHS = [4];

interface Searcher {
  /** How many searches may run at once. */
  readonly width: number;
  search(position: Position): Promise<Measure>;
}

async function searcherFor(
  { search, heuristic, depth }: Trial,
  device: Device,
  base: Design,
): Promise<Searcher> {
  if (search === 'host') {
    const searchOnHost = await hostSearchOver(device, base);
    return { width: 1, search: (position) => searchOnHost(position, depth, heuristic.host) };
  }
  return {
    width: device.capacity,
    async search(position) {
      const { nodes, score, cycles } = await device.run({ kind: 'search', position, depth });
      return { nodes, score, cycles };
    },
  };
}

class Bench {
  constructor(
    private readonly experimentSetup: ExperimentSetup,
    private readonly base: Design,
    private readonly records: readonly PositionRecord[],
    private readonly journal: Journal<Measure | Size>,
  ) {}

  /** A device is opened only if the journal lacks a result. */
  async measure(trial: Trial, name: DeviceName): Promise<Measure[]> {
    const { journal, records, experimentSetup } = this;
    const { progress, subject, listeners } = experimentSetup;
    const label = `${trial.search} on ${name}, depth ${trial.depth}, ${trial.heuristic.name}`;
    const keyOf = ({ position }: PositionRecord): string => `${label}: ${formatFen(position)}`;
    const missing = records.filter((record) => journal.get(keyOf(record)) === undefined);
    for (let kept = records.length - missing.length; kept > 0; kept--) progress.advance();
    if (missing.length > 0) {
      const { design, threads, lanes } = subject.engine;
      const device = await openDevice({
        ...{ device: name, design, threads, lanes: name === 'model' ? 1 : lanes },
        searchChanges: (trial.search === 'core' ? trial.heuristic : STATIC).core,
        onProgress: listeners.onProgress,
      });
      try {
        const searcher = await searcherFor(trial, device, this.base);
        progress.step(label);
        const searches = mapInOrder(missing, searcher.width, (record) =>
          journal.remember(keyOf(record), () => searcher.search(record.position)),
        )[Symbol.asyncIterator]();
        while (!(await searches.next()).done) progress.advance();
      } finally {
        await device.close();
      }
    }
    return records.map((record) => Measure.parse(journal.get(keyOf(record))));
  }

  async weigh({ heuristic }: Trial): Promise<Size> {
    const { progress } = this.experimentSetup;
    const size = await this.journal.remember(`virtex-e, ${heuristic.name}`, async () => {
      const onProgress = (pass: string): void => progress.step(`Synthesizing ${heuristic.name}: ${pass}`);
      const rtl = rtlOf(withSearch(this.base, heuristic.core));
      const { luts, blockRams } = await mapDesign(rtl, 'virtex-e', { onProgress });
      return { luts, blockRams };
    });
    progress.advance();
    return Size.parse(size);
  }
}

function problemWith({ subject: { engine, options }, searches }: ExperimentSetup): string | null {
  if (engine.nats) return 'builds a core for each ordering, so it cannot use the workers of a cluster';
  if (isSerial(engine.device))
    return 'builds a core for each ordering, and a board holds only one. Choose --device sim';
  if (options.length > 0) return "sets the engine's options itself, so it takes no --option";
  if (engine.device !== 'model' && searches === 'host')
    return `runs the host's search on model, not on ${engine.device}`;
  return null;
}

export async function run(experimentSetup: ExperimentSetup): Promise<Findings> {
  const { subject, progress, searches, synthesizes = true, depths = DEFAULT_DEPTHS } = experimentSetup;
  const problem = problemWith(experimentSetup);
  if (problem) throw new InputError(`The ordering experiment ${problem}.`);
  const base = withSearch(await loadDesign(subject.engine.design), STATIC.core);
  const { name, search } = base.parameters;
  if (depths.some((depth) => depth >= search.stackPlies))
    throw new InputError(`${name} searches to depth ${search.stackPlies - 1} at most. Lower --depths.`);
  const records = await experimentSetup.positions();
  if (records.length === 0)
    throw new InputError(
      'The ordering experiment needs positions: name an EPD, FEN or PGN file, or give --fen.',
    );

  const trials = (searches ? [searches] : (['core', 'host'] as const)).flatMap((which) =>
    depths.flatMap((depth) =>
      HEURISTICS.filter((heuristic) => heuristic !== NONE || depth <= DEEPEST_WITHOUT_ORDER).map(
        (heuristic): Trial => ({ search: which, heuristic, depth, measures: [] }),
      ),
    ),
  );
  const device = subject.engine.device as DeviceName;
  const inHardware = trials.filter(
    (trial) => device !== 'model' && trial.search === 'core' && trial.depth === depths[0],
  );
  const bench = new Bench(
    experimentSetup,
    base,
    records,
    experimentSetup.journal({}, z.union([Measure, Size])),
  );
  progress.start(
    'Searching',
    (trials.length + inHardware.length) * records.length + (synthesizes ? inHardware.length : 0),
  );

  for (const trial of trials) {
    trial.measures = await bench.measure(trial, 'model');
    if (inHardware.includes(trial)) trial.simulated = await bench.measure(trial, device);
  }
  if (synthesizes) for (const trial of inHardware) trial.size = await bench.weigh(trial);
  return findingsOf(trials, records, base, device);
}
