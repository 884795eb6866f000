// Time to depth on threads and on NATS workers: npm run bench:parallel -- [DEPTH] [ROUNDS] [EPD_FILE]
import { grouped } from '../src/platform/wording/numbers.ts';
import { cassiusJson, describeComputer, median, withCluster } from './support/commands.ts';

interface SolveReport {
  readonly nodes: number;
  readonly seconds: number;
}

const [depth = '13', rounds = '3', file = '../shared/data/tactics/bratko-kopec.epd'] = process.argv.slice(2);
const solve = (...flags: string[]): Promise<SolveReport> =>
  cassiusJson('solve', file, '--depth', depth, ...flags);

/** The machine's ceiling: two runs at once that share nothing, and so half their mean time for one run's work. */
async function sideBySide(): Promise<SolveReport> {
  const [first, second] = await Promise.all([solve('--threads', '1'), solve('--threads', '1')]);
  return { nodes: first.nodes, seconds: (first.seconds + second.seconds) / 4 };
}

const SETUPS: Readonly<Record<string, () => Promise<SolveReport>>> = {
  '1 thread': () => solve('--threads', '1'),
  '2 threads': () => solve('--threads', '2'),
  ceiling: sideBySide,
  '1 worker': () => withCluster(1, (url) => solve('--nats', url)),
  '2 workers': () => withCluster(2, (url) => solve('--nats', url)),
};

console.log(`${describeComputer()}; depth ${depth}\n`);
const times = new Map(Object.keys(SETUPS).map((name): [string, number[]] => [name, []]));
// Taking turns spreads any drift of the machine over them all.
for (let round = 1; round <= Number(rounds); round++) {
  for (const [name, run] of Object.entries(SETUPS)) {
    const { seconds, nodes } = await run();
    times.get(name)?.push(seconds);
    console.log(`round ${round}, ${name.padEnd(10)} ${seconds.toFixed(1)} s, ${grouped(nodes)} nodes`);
  }
}

console.log('\nMedians:');
for (const [many, one] of [
  ['2 threads', '1 thread'],
  ['2 workers', '1 worker'],
  ['2 workers', '1 thread'],
  ['ceiling', '1 thread'],
]) {
  const [shared, alone] = [many, one].map((name) => median(times.get(name) ?? []));
  const seconds = `${shared.toFixed(1)} s against ${alone.toFixed(1)} s`;
  console.log(`${many} against ${one}: ${(alone / shared).toFixed(2)} times as fast (${seconds})`);
}
