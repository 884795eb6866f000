// The time from UCI's `stop` to `bestmove`, through the pipes of a real process: npm run bench:stop -- [SEARCHES]
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { START_FEN } from '../src/machine/chess/fen.ts';
import { Random } from '../src/machine/chess/random.ts';
import { spawnProgram } from '../src/platform/processes.ts';
import { describeComputer } from './support/commands.ts';

const ENGINE = ['--import', import.meta.resolve('tsx'), join(import.meta.dirname, '../src/app/cli/main.ts')];
const TARGET_MS = 50;
/** Each search is stopped at a random moment before this. */
const LONGEST_SEARCH_MS = 200;
const SETUPS = [
  ['--device', 'model', '--threads', '1'],
  ['--device', 'model', '--threads', '2'],
  ['--device', 'sim', '--threads', '1'],
];
/** The last two are the hard ones: a single job is long in the first, and the second needs no job at all. */
const FENS = [
  START_FEN,
  'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1',
  '2r3k1/pp3ppp/4pn2/3p4/3P4/2N1P3/PP3PPP/2R3K1 b - - 0 20',
  '8/2k5/3p4/p2P1p2/P2P1P2/8/8/4K3 w - - 0 1',
  'k7/pp6/8/qrbnnbrq/QRBNNBRQ/8/6PP/7K w - - 0 1',
  '7k/r7/8/8/8/8/8/KRB5 w - - 94 90',
];

/** In milliseconds, the shortest first. The first search, on a cold compiler, counts like any other. */
async function measure(flags: readonly string[], searches: number): Promise<number[]> {
  const engine = await spawnProgram(process.execPath, [...ENGINE, 'engine', ...flags]);
  const { stdin, stdout, stderr } = engine.child;
  stderr.pipe(process.stderr);
  const lines = createInterface(stdout)[Symbol.asyncIterator]();
  async function ask(command: string, answer: string): Promise<void> {
    stdin.write(`${command}\n`);
    for (;;) {
      const line = await lines.next();
      if (line.done) throw new Error(`The engine ended before ${answer}.`);
      if (line.value.startsWith('info string')) throw new Error(line.value);
      if (line.value.startsWith(answer)) return;
    }
  }

  const random = new Random(1);
  const delays: number[] = [];
  try {
    await ask('uci', 'uciok');
    for (let search = 0; search < searches; search++) {
      await ask(`ucinewgame\nposition fen ${FENS[search % FENS.length]}\nisready`, 'readyok');
      stdin.write('go infinite\n');
      await sleep(random.below(LONGEST_SEARCH_MS));
      const stoppedAt = performance.now();
      await ask('stop', 'bestmove');
      delays.push(performance.now() - stoppedAt);
    }
  } finally {
    await engine.stop();
  }
  return delays.sort((a, b) => a - b);
}

const searches = Number(process.argv[2] ?? 50);
if (!Number.isInteger(searches) || searches < 1) throw new Error('SEARCHES must be a whole number above 0.');
console.log(`${describeComputer()}\n`);
for (const flags of SETUPS) {
  const delays = await measure(flags, searches);
  const [median, worst] = [delays[searches >> 1], delays[searches - 1]].map((delay) => delay.toFixed(1));
  const late = delays.filter((delay) => delay > TARGET_MS).length;
  console.log(
    `${flags.join(' ').padEnd(28)} median ${median} ms, worst ${worst} ms; ${late} of ${searches} over ${TARGET_MS} ms`,
  );
  if (late > 0) process.exitCode = 1;
}
