/** The signals of a controller that is built as a microprogram. */
import type { UInt } from '../../../compiler/hdl/index.ts';
import { AnyUInt, type Probe } from '../../../compiler/hdl/probes.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import type { Circuit } from '../circuit/circuit.ts';
import type { Signals } from './signals.ts';

/** The sequencer's ports, as its controller has them. */
export function sequencerPort({ machine }: Circuit, port: 'pc' | 'branch' | 'during_' | 'do_'): Probe<UInt> {
  return { path: `${CONTROL.path}.${machine.name}Sequencer_${port}`, shape: AnyUInt };
}

export function hasSequencer(circuit: Circuit): boolean {
  return circuit.program.signals.has(sequencerPort(circuit, 'pc').path);
}

/** The word that runs in this cycle, the branch that it takes and the control bits that the two raise. */
export function describeMicrostep(signals: Signals, circuit: Circuit): string | null {
  if (!hasSequencer(circuit)) return null;
  const raised = (['during_', 'do_'] as const).flatMap((field) => {
    const prefix = sequencerPort(circuit, field).path;
    const bits = [...circuit.program.signals.keys()].filter((path) => path.startsWith(prefix));
    return bits.filter((path) => signals.bits({ path })).map((path) => path.slice(prefix.length));
  });
  const branch = signals.number(sequencerPort(circuit, 'branch'));
  return `Micro-PC ${signals.number(sequencerPort(circuit, 'pc'))}, branch ${branch}: raises ${raised.join(', ') || 'no control bit'}.`;
}
