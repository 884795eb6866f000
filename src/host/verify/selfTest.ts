/** A short test of a device: answers that hold for any design, and the model's where the design is known. */
import { parseFen, START_POSITION } from '../../machine/chess/fen.ts';
import { MATE } from '../../machine/protocol/jobs.ts';
import { CoreFault } from '../device/coreFault.ts';
import type { Device, RunOptions } from '../device/device.ts';
import { defaultChecks } from './checks.ts';
import { compareOnPosition, type CosimSetup, cycleBudget } from './cosim.ts';
import { describeFault } from './differences.ts';

export interface SelfTestResult {
  readonly name: string;
  /** Empty if it passed. */
  readonly problems: readonly string[];
}

type Twin = Pick<CosimSetup, 'model' | 'termNames'>;

/** Castling, en passant, promotions and pins, all within two plies. Its perft counts are published. */
const KIWIPETE = parseFen('r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1');
const KIWIPETE_LEAVES = 2039;
const SMOTHERED_MATE = parseFen('6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1');
const limitsOf = ({ hello }: Device): RunOptions => ({ cycleBudget: cycleBudget(KIWIPETE_LEAVES, hello) });

function differ(found: string, right: string): string[] {
  return found === right ? [] : [`it gave ${found}, not ${right}`];
}

type Tests = Readonly<Record<string, (device: Device) => Promise<string[]>>>;

const RULE_TESTS: Tests = {
  async 'lists the first moves'(device) {
    const { moves } = await device.run({ kind: 'moves', position: START_POSITION }, limitsOf(device));
    return differ(`${new Set(moves).size} moves`, '20 moves');
  },
  async 'counts Kiwipete to depth 2'(device) {
    const { leaves } = await device.run({ kind: 'perft', position: KIWIPETE, depth: 2 }, limitsOf(device));
    return differ(`${leaves} leaves`, `${KIWIPETE_LEAVES} leaves`);
  },
};

const SEARCH_TESTS: Tests = {
  async 'finds a mate in one'(device) {
    const { bestMove, score } = await device.run(
      { kind: 'search', position: SMOTHERED_MATE, depth: 2 },
      limitsOf(device),
    );
    return differ(`${bestMove} and ${score}`, `g5f7 and ${MATE - 1}`);
  },
};

async function compareWithModel(device: Device, twin: Twin): Promise<SelfTestResult> {
  const checks = defaultChecks(device.hello);
  const setup = { ...twin, device, checks, depth: 2, nodeLimit: 500 };
  const { comparisons } = await compareOnPosition(setup, { position: KIWIPETE });
  const problems = comparisons.flatMap(({ differences }) => differences);
  const names = checks.map((check) => (check === 'eval' ? 'evaluation' : check));
  return { name: `equals the model in ${names.slice(0, -1).join(', ')} and ${names.at(-1)}`, problems };
}

export async function selfTest(device: Device, twin?: Twin): Promise<SelfTestResult[]> {
  const results: SelfTestResult[] = [];
  const tests = { ...RULE_TESTS, ...(device.hello.capabilities.includes('search') && SEARCH_TESTS) };
  for (const [name, test] of Object.entries(tests)) {
    const problems = await test(device).catch((error: unknown) => {
      if (error instanceof CoreFault) return [describeFault(error)];
      throw error;
    });
    results.push({ name, problems });
  }
  return twin ? [...results, await compareWithModel(device, twin)] : results;
}
