/** The signals of a controller that is built as a microprogram. */
import type { Circuit } from '../circuit/circuit.ts';
import { CONTROLLER } from './searcher.ts';
import type { Signals } from './signals.ts';

const portOf = ({ machine }: Circuit, port: string): string =>
  `${CONTROLLER}.${machine.name}Sequencer_${port}`;

export function microPcPath(circuit: Circuit): string {
  return portOf(circuit, 'pc');
}

export function hasSequencer(circuit: Circuit): boolean {
  return circuit.program.signals.has(microPcPath(circuit));
}

/** The word that runs in this cycle, the branch that it takes and the control bits that the two raise. */
export function describeMicrostep(signals: Signals, circuit: Circuit): string | null {
  if (!hasSequencer(circuit)) return null;
  const raised = ['during_', 'do_'].flatMap((field) => {
    const prefix = portOf(circuit, field);
    const bits = [...circuit.program.signals.keys()].filter((path) => path.startsWith(prefix));
    return bits.filter((path) => signals.flag(path)).map((path) => path.slice(prefix.length));
  });
  const branch = signals.number(portOf(circuit, 'branch'));
  return `Micro-PC ${signals.number(microPcPath(circuit))}, branch ${branch}: raises ${raised.join(', ') || 'no control bit'}.`;
}
