import { resolveDesign } from '../../src/machine/design/design.ts';
import { PRESETS } from '../../src/machine/design/presets.ts';

/** A figure names its design by the preset and the start of its hash, as in `brutus@0123abcd`. */
const MEASURED_ON = /([\w-]+)@([0-9a-f]{8})\b/g;

const HASHES = new Map(PRESETS.map(({ name }) => [name, resolveDesign({ extends: name }).hash.slice(0, 8)]));

/** For each name in a page whose preset has another hash today: its line, and what has changed. */
export function staleIn(page: string): string[] {
  return page.split('\n').flatMap((line, index) =>
    [...line.matchAll(MEASURED_ON)].flatMap(([, name, hash]) => {
      const today = HASHES.get(name);
      return today === hash
        ? []
        : `${index + 1}: ${name}@${hash} is ${today ? `now ${name}@${today}` : 'no preset'}`;
    }),
  );
}
