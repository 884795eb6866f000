import { expect, it } from 'vitest';
import { formatFen } from '../../../src/machine/chess/fen.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { PERSONALITIES } from '../../../src/machine/design/presets/personalities.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { startCore } from '../hardware/support.ts';
import { somePositions } from '../reference/support.ts';

it.each(PERSONALITIES)('the core of $name scores each term as the reference does', async ({ name }) => {
  const design = resolveDesign({ extends: name });
  const [run, reference] = [await startCore(design), new ReferenceEngine(design)];
  for (const position of somePositions(3, 100)) {
    const job = { kind: 'evaluate', position } as const;
    expect({ ...run(job), cycles: null, movesMade: null }, formatFen(position)).toEqual(reference.run(job));
  }
});
