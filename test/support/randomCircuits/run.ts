/** A longer run than the test suite's: npx tsx test/support/randomCircuits/run.ts COUNT [FIRST_SEED] */
import { elaborate } from '../../../src/compiler/hdl/index.ts';
import { SIMULATORS } from '../../../src/compiler/testbench/simulate.ts';
import { emitVerilog } from '../../../src/compiler/verilog/emit.ts';
import { lint } from '../lint.ts';
import { mismatches, randomBatch } from './batch.ts';

const BATCH_SIZE = 200;
const [count = BATCH_SIZE, firstSeed = 0] = process.argv.slice(2).map(Number);

let failures = 0;
for (let done = 0; done < count;) {
  const batch = randomBatch(firstSeed + done, Math.min(BATCH_SIZE, count - done));
  const complaints = [await lint(emitVerilog(elaborate(batch.definition)))].filter(Boolean);
  // In every fifth batch, sim too runs the Verilog.
  const throughVerilog = done % (5 * BATCH_SIZE) === 0;
  for (const simulator of SIMULATORS) {
    const found = await mismatches(batch, { simulator, throughVerilog }).catch((error) => [String(error)]);
    complaints.push(...found.map((text) => `${simulator}: ${text}`));
  }
  failures += complaints.length;
  done += batch.names.length;
  console.log([...complaints, `${done} of ${count} circuits, ${failures} failures`].join('\n'));
}
process.exitCode = failures === 0 ? 0 : 1;
