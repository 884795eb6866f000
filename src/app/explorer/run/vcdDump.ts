import { VcdWriter } from '../../../compiler/simulator/vcd.ts';
import { vcdSignalsOf } from '../signals/waves.ts';
import type { Run } from './run.ts';

const CYCLES_A_CHUNK = 256;

/** The run so far as a Value Change Dump, in chunks that are each quick to make. */
export function* vcdChunks(run: Run): Generator<string> {
  const { circuit, lastCycle } = run;
  const dumped = vcdSignalsOf(circuit);
  const writer = new VcdWriter(dumped, { top: 'searcher', clock: 'clk' });
  for (let cycle = 0; cycle <= lastCycle; cycle++) {
    const signals = run.signalsAt(cycle);
    writer.sample(dumped.map((wire) => Number(signals.bits(wire))));
    if ((cycle + 1) % CYCLES_A_CHUNK === 0) yield writer.drain();
  }
  yield writer.finish();
}
