import { expect, test } from 'vitest';
import type { Device } from '../../../src/host/device/device.ts';
import { runDefaultSuite } from '../../../src/host/verify/defaultSuite.ts';
import { inlineModel } from '../../../src/host/verify/inlineModel.ts';
import { tourPositions } from '../../../src/host/verify/tour.ts';
import { formatFen, parseFen } from '../../../src/machine/chess/fen.ts';
import { formatUci, legalMoves } from '../../../src/machine/chess/rules.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import type { Job } from '../../../src/machine/protocol/jobs.ts';

const positions = tourPositions().map(({ position }) => position);

test('the tour puts every piece on every square that it can stand on, in legal positions', () => {
  const placed = positions.flatMap(({ board }) =>
    board.flatMap((piece, square) => (piece ? `${piece} ${square}` : [])),
  );
  expect(new Set(placed).size).toBe(10 * 64 + 2 * 48);
  for (const position of positions) expect(parseFen(formatFen(position))).toEqual(position);
});

test('the tour has every move that a queen or a knight can make', () => {
  const moves = positions.flatMap((position) =>
    legalMoves(position).map((move) => formatUci(move).slice(0, 4)),
  );
  expect(new Set(moves).size).toBe(1456 + 336);
});

test('the suite passes a device that is right, and names the first mismatch of one that is not', async () => {
  const design = resolveDesign({ search: { repetition: false } });
  const model = inlineModel(design);
  const run = async (job: Job) => {
    const result = await model.run(job);
    return job.kind === 'search' && job.depth > 10 ? { ...result, nodes: 1 } : result;
  };
  expect(await runDefaultSuite(design, model)).toBeNull();
  expect(await runDefaultSuite(design, { ...model, run } as Device)).toMatchObject({
    id: 'forced moves to the last ply',
    differences: [
      { message: "the node count is 1, but the model's is 64" },
      { message: 'the search had depth 63' },
    ],
  });
});
