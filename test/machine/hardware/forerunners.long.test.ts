/** The emitted Verilog of belle-1976 and cheops, on the built-in simulator. */
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import counting from '../../../examples/microcode/design.ts';
import { openDevice, type DeviceOptions } from '../../../src/host/device/openDevice.ts';
import { rtlOf } from '../../../src/host/device/rtl.ts';
import { queriesOf } from '../../../src/host/verify/queryCases.ts';
import { formatFen, parseFen } from '../../../src/machine/chess/fen.ts';
import { randomPositions } from '../../../src/machine/chess/randomPositions.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { packageRoot } from '../../../src/platform/files.ts';
import { cassiusJson, scratchFile } from '../../app/cli/support.ts';
import { withLines } from '../../host/device/serial/simulatedLines.ts';
import { oracleOf } from './charmOracle.ts';

const KIWIPETE = parseFen('r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -');
const ANY_CAPTURE = { question: 'targets', square: null, filter: ['captures', 'pawns', 'nobles'] } as const;

async function open(options: Omit<DeviceOptions, 'device'>) {
  const device = await openDevice({ device: 'sim', ...options });
  onTestFinished(() => device.close());
  return device;
}

test.for(['belle-1976', 'cheops'])('%s co-simulates in all that it serves', async (design) => {
  const { status, report } = await cassiusJson(['cosim', '--design', design, '--threads', '1']);
  expect([status, report.mismatches]).toEqual([0, 0]);
  expect(report.positions).toBeGreaterThan(500);
});

test("CHARM's answers equal chess.js's on 1,000 positions, and any-capture is one array operation", async () => {
  const device = await open({ design: 'cheops', lanes: 128 });
  const series = randomPositions(1979);
  const withCaptures = await Promise.all(
    Array.from({ length: 1000 }, async () => {
      const position = series.next().value;
      const oracle = oracleOf(position);
      const everything = queriesOf(position)[0];
      const origins = oracle({ ...everything, question: 'attackers' });
      const jobs = [
        { ...everything, ...ANY_CAPTURE },
        ...queriesOf(position),
        ...origins.map((square) => ({ ...everything, square })),
        ...oracle(everything).map((square) => ({ ...everything, question: 'attackers', square }) as const),
      ];
      const answers = await Promise.all(jobs.map((job) => device.run(job)));
      expect(
        answers.map(({ squares }) => squares),
        formatFen(position),
      ).toEqual(jobs.map(oracle));
      // The count is the hardware's own. A query for quiet moves takes another operation, for castling.
      expect(answers.slice(0, 2).map(({ operations }) => operations)).toEqual([1, 2]);
      return answers[0].squares.length > 0;
    }),
  );
  expect(new Set(withCaptures)).toEqual(new Set([true, false]));
});

test('the same Verilog runs the microprogram that the host loads', async () => {
  const rtl = rtlOf(resolveDesign({ extends: 'cheops' }));
  const counter = await open({ design: join(packageRoot, 'examples/microcode/design.ts'), rtl, lanes: 128 });
  expect((await counter.run({ kind: 'perft', position: KIWIPETE, depth: 1 })).leaves).toBe(8);
  expect((await counter.run({ kind: 'moves', position: KIWIPETE })).moves).toHaveLength(48);

  const values = { knight: 777 };
  const design = scratchFile('knights.json', JSON.stringify({ extends: 'cheops', microcode: { values } }));
  const fond = await open({ design, rtl, lanes: 128 });
  const position = parseFen('7k/8/8/8/8/8/8/N6K w - -');
  expect((await fond.run({ kind: 'search', position, depth: 1 })).score).toBe(777);
});

test('a load that a serial line damages starts again', () =>
  withLines(
    1,
    3_000_000,
    async (line) => {
      let sent = 0;
      line.toBoard = (byte) => [++sent === 700 ? byte ^ 1 : byte];
      const { microcode } = resolveDesign(counting);
      const device = await line.open({ microcode });
      expect(sent).toBeGreaterThan(700 + 8 * microcode!.program.words.length);
      expect((await device.run({ kind: 'perft', position: KIWIPETE, depth: 1 })).leaves).toBe(8);
      await device.close();
    },
    resolveDesign({ extends: 'cheops' }),
  ));
