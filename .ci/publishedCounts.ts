// Checks the reference engine against every published perft count up to a limit: LIMIT FILES...
import { Terminal } from '../src/app/cli/output/terminal.ts';
import { positionsOrStart } from '../src/app/cli/positions.ts';
import { perftCountsOf } from '../src/machine/chess/epd.ts';
import { formatFen } from '../src/machine/chess/fen.ts';
import { resolveDesign } from '../src/machine/design/design.ts';
import { ReferenceEngine } from '../src/machine/reference/engine.ts';

const [limit, ...files] = process.argv.slice(2);
const engine = new ReferenceEngine(resolveDesign({}));
let [checked, wrong] = [0, 0];
const { records } = await positionsOrStart({ files, strict: true }, new Terminal(process), perftCountsOf);
for await (const { position, perftCounts = [] } of records) {
  for (const [depth, published] of perftCounts) {
    if (published > Number(limit)) continue;
    const { leaves } = engine.run({ kind: 'perft', position, depth });
    checked++;
    if (leaves === published) continue;
    wrong++;
    console.log(`${formatFen(position)}: ${leaves} leaves at depth ${depth}, not ${published}`);
  }
}
console.log(`model: ${checked} published counts, ${wrong} wrong`);
process.exitCode = checked > 0 && wrong === 0 ? 0 : 1;
