// The speed figures of docs/performance.md, peers side by side in one run: npm run bench -- [DATA_FOLDER]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

interface SearchReport {
  readonly nodes: number;
  readonly cycles: number;
  readonly seconds: number;
  readonly cyclesPerNode: number;
  readonly worst: { readonly id: string; readonly cyclesPerNode: number };
}

const MAIN = join(import.meta.dirname, '../dist/app/cli/main.js');
const data = process.argv[2] ?? '../shared/data';
const wac = ['--depth', '3', join(data, 'tactics/wac.epd')];
const openings = ['--depth', '2', join(data, 'openings/noob_2moves.epd')];

function cassius(...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`cassius ${args.join(' ')} failed:\n${stderr}`);
  return stdout;
}

/** One thread each, so that a second core stays free. */
function search(...args: string[]): SearchReport {
  return JSON.parse(cassius('search', '--json', '--threads', '1', ...args)) as SearchReport;
}

const whole = (value: number): string => Math.round(value).toLocaleString('en');
const print = (figure: string, value: string): void => console.log(`${figure.padEnd(44)} ${value}`);

function printCycles(design: string, { nodes, cycles, cyclesPerNode, worst }: SearchReport): void {
  const totals = `${whole(cycles)} cycles, ${whole(nodes)} nodes`;
  const most = `worst ${worst.cyclesPerNode.toFixed(2)} in ${worst.id}`;
  print(`${design}, cycles a node`, `${cyclesPerNode.toFixed(2)} (${totals}; ${most})`);
}

function printRace(figure: string, ours: SearchReport, verilator: SearchReport): void {
  const [speed, peer] = [ours, verilator].map(({ cycles, seconds }) => cycles / seconds);
  print(
    `${figure}, cycles a second`,
    `${whole(speed)}, ${(speed / peer).toFixed(1)} times Verilator's ${whole(peer)}`,
  );
}

function medianEmitSeconds(): number {
  const folder = mkdtempSync(join(tmpdir(), 'cassius-bench-'));
  const times = [1, 2, 3].map(() => {
    const started = performance.now();
    cassius('emit', '--out', folder);
    return (performance.now() - started) / 1000;
  });
  rmSync(folder, { recursive: true });
  return times.sort((a, b) => a - b)[1];
}

const verilatorVersion = spawnSync('verilator', ['--version'], { encoding: 'utf8' }).stdout?.trim();
console.log(`${cpus()[0].model}, ${cpus().length} cores; Node ${process.version}; ${verilatorVersion}\n`);

print('emit, seconds', medianEmitSeconds().toFixed(2));
const model = search('--device', 'model', ...wac);
print('model, nodes a second', whole(model.nodes / model.seconds));
const oneLane = search('--lanes', '1', ...wac);
printCycles('brutus', oneLane);
printCycles('pocket', search('--design', 'pocket', ...wac));
printRace('sim, 1 lane, wac.epd', oneLane, search('--device', 'verilator', ...wac));
printRace(
  'sim, 128 lanes, noob_2moves.epd',
  search('--lanes', '128', ...openings),
  search('--device', 'verilator', ...openings),
);
