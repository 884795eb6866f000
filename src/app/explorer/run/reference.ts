/** The software reference's answer to a request, in a form that is cheap to send between threads. */
import type { Design } from '../../../machine/design/design.ts';
import { ReferenceEngine } from '../../../machine/reference/engine.ts';
import { NODE_LIMITS, type Request } from '../signals/searcher.ts';
import { nodeRow, ROW_LENGTH, type ReferenceAnswer } from './verdict.ts';

export function askReference(design: Design, { position, depth, killers }: Request): ReferenceAnswer {
  const search = { ...design.search, killers: killers && design.search.killers };
  const engine = new ReferenceEngine({ ...design, search });
  const { moves } = engine.run({ kind: 'moves', position });
  if (depth === null) return { moves, search: null, rows: new Int32Array() };

  const rows: number[] = [];
  const openRows: number[] = [];
  const result = engine.run(
    { kind: 'search', position, depth, nodeLimit: NODE_LIMITS[design.architecture] },
    {
      observer: {
        nodeEntered: (node) => void (openRows[node.ply] = rows.push(...nodeRow(node, null)) - ROW_LENGTH),
        nodeLeft: ({ ply, score }) => void (rows[openRows[ply] + ROW_LENGTH - 1] = score),
      },
    },
  );
  return { moves, search: result, rows: Int32Array.from(rows) };
}
