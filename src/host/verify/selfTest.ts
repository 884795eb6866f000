/** A short test of a device: answers that hold for any design, and the model's where the design is known. */
import { parseFen, START_POSITION } from '../../machine/chess/fen.ts';
import { MATE } from '../../machine/protocol/jobs.ts';
import { CoreFault } from '../device/coreFault.ts';
import type { Device } from '../device/device.ts';
import { CHECKS } from './checks.ts';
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
const LIMITS = { cycleBudget: cycleBudget(KIWIPETE_LEAVES) };

function differ(found: string, right: string): string[] {
  return found === right ? [] : [`it gave ${found}, not ${right}`];
}

const RULE_TESTS: Readonly<Record<string, (device: Device) => Promise<string[]>>> = {
  async 'lists the first moves'(device) {
    const { moves } = await device.run({ kind: 'moves', position: START_POSITION }, LIMITS);
    return differ(`${new Set(moves).size} moves`, '20 moves');
  },
  async 'counts Kiwipete to depth 2'(device) {
    const { leaves } = await device.run({ kind: 'perft', position: KIWIPETE, depth: 2 }, LIMITS);
    return differ(`${leaves} leaves`, `${KIWIPETE_LEAVES} leaves`);
  },
  async 'finds a mate in one'(device) {
    const { bestMove, score } = await device.run(
      { kind: 'search', position: SMOTHERED_MATE, depth: 2 },
      LIMITS,
    );
    return differ(`${bestMove} and ${score}`, `g5f7 and ${MATE - 1}`);
  },
};

async function compareWithModel(device: Device, twin: Twin): Promise<SelfTestResult> {
  const setup = { ...twin, device, checks: CHECKS, depth: 2, nodeLimit: 500 };
  const { comparisons } = await compareOnPosition(setup, { position: KIWIPETE });
  const problems = comparisons.flatMap(({ differences }) => differences);
  return { name: 'equals the model in moves, evaluation and search', problems };
}

export async function selfTest(device: Device, twin?: Twin): Promise<SelfTestResult[]> {
  const results: SelfTestResult[] = [];
  for (const [name, test] of Object.entries(RULE_TESTS)) {
    const problems = await test(device).catch((error: unknown) => {
      if (error instanceof CoreFault) return [describeFault(error)];
      throw error;
    });
    results.push({ name, problems });
  }
  return twin ? [...results, await compareWithModel(device, twin)] : results;
}
