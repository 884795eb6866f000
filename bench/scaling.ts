// The real scheduler over many devices, in virtual time: npm run bench:scaling -- [OPTIONS] [EPD_FILE]
// --costs takes the line that an earlier run printed, and then the result is the same on any machine.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { type Costs, engineOn, VirtualBoards } from '../src/host/lab/scaling/virtualBoards.ts';
import { VirtualClock } from '../src/host/lab/scaling/virtualClock.ts';
import { grouped } from '../src/host/verify/wording.ts';
import { parseEpd } from '../src/machine/chess/epd.ts';
import { resolveDesign } from '../src/machine/design/design.ts';
import { measureCosts } from './support/costs.ts';

/** That of the ULX3S build; no router has confirmed it. */
const CLOCK_MHZ = 20;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    depth: { type: 'string', default: '12' },
    devices: { type: 'string', default: '1,2,4,8,16,32,64' },
    'core-depth': { type: 'string', default: '-1' },
    costs: { type: 'string' },
  },
});
const lines = readFileSync(positionals[0] ?? '../shared/data/tactics/bratko-kopec.epd', 'utf8')
  .trim()
  .split('\n');
const positions = lines.map((line) => parseEpd(line).position);
const design = resolveDesign({ extends: 'brutus', name: 'brutus' });
const costs = options.costs
  ? (JSON.parse(options.costs) as Costs)
  : await measureCosts(design, positions, CLOCK_MHZ);

async function searchAll(devices: number): Promise<{ seconds: number; nodes: number }> {
  const clock = new VirtualClock();
  const engine = engineOn(new VirtualBoards(design, devices, costs, clock), design, clock);
  engine.setOption('CoreDepth', options['core-depth']);
  await clock.until(engine.prepare());
  const total = { seconds: 0, nodes: 0 };
  for (const start of positions) {
    engine.newGame();
    const thinking = engine.think({ start, moves: [] }, { depth: Number(options.depth) });
    const { elapsedMs, nodes } = await clock.until(thinking.decision);
    total.seconds += elapsedMs / 1000;
    total.nodes += nodes;
  }
  return total;
}

console.log(JSON.stringify(costs));
let first;
for (const devices of options.devices.split(',').map(Number)) {
  const { seconds, nodes } = await searchAll(devices);
  first ??= { seconds, nodes };
  const [speedUp, overhead] = [first.seconds / seconds, 100 * (nodes / first.nodes - 1)];
  console.log(
    `${devices} devices: ${seconds.toFixed(2)} s, ${grouped(nodes)} nodes, ` +
      `speed-up ${speedUp.toFixed(2)}, search overhead ${overhead.toFixed(0)}%`,
  );
}
