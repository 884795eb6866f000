/** The signals that the waveform view draws and a VCD file holds. */
import type { Probe } from '../../../compiler/hdl/probes.ts';
import type { VcdSignal } from '../../../compiler/simulator/vcd.ts';
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { GENERATED, SEARCHER } from '../../../machine/hardware/search/probes.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import type { Circuit } from '../circuit/circuit.ts';
import { scoreText } from '../words.ts';
import type { Wave } from './generatorMap.ts';
import { GENERATOR_MAPS } from './generators.ts';
import { stateOf } from './searcher.ts';
import { sequencerPort } from './sequencer.ts';
import type { Signals } from './signals.ts';

/** A bit's level, a bus's value, or null while it means nothing. */
export type WaveValue = boolean | string | null;

const wiresOf = (wave: Wave): Probe[] => [
  ...(wave.shows === 'move' ? [wave.probe.from, wave.probe.to, wave.probe.promotion] : [wave.probe]),
  ...(wave.when ? [wave.when] : []),
];

export function wavesOf(circuit: Circuit): Wave[] {
  const { probe: event, step } = CONTROL;
  const strobes = { make: step.make, unmake: step.unmake, entered: event.entered, left: event.left };
  const all: Wave[] = [
    { label: 'state', probe: stateOf(circuit), shows: 'name' },
    { label: 'micro-PC', probe: sequencerPort(circuit, 'pc'), shows: 'number' },
    { label: 'ply', probe: event.ply, shows: 'number' },
    ...GENERATOR_MAPS[circuit.generator].waves,
    { label: 'on offer', probe: GENERATED.move, shows: 'move', when: GENERATED.hasMove },
    ...Object.entries(strobes).map(([label, probe]): Wave => ({ label, probe, shows: 'bit' })),
    { label: 'alpha', probe: event.alpha, shows: 'score' },
    { label: 'beta', probe: event.beta, shows: 'score' },
    { label: 'static score', probe: SEARCHER.evaluator.score, shows: 'score' },
  ];
  // A design may lack some of them.
  return all.filter((wave) => wiresOf(wave).every(({ path }) => circuit.program.signals.has(path)));
}

export function readWave(signals: Signals, { probe, shows, when }: Wave): WaveValue {
  if (when && !signals.flag(when)) return null;
  if (shows === 'move') return signals.move(probe);
  const value = probe.shape.decode(signals.bits(probe));
  if (shows === 'bit') return value === true;
  if (shows === 'score') return scoreText(Number(value));
  return shows === 'square' ? SQUARE_NAMES[Number(value)] : String(value);
}

export function vcdSignalsOf(circuit: Circuit): VcdSignal[] {
  const probes = [
    ...wavesOf(circuit).flatMap(wiresOf),
    CONTROL.probe.depth,
    CONTROL.probe.score,
    GENERATED.inCheck,
    SEARCHER.report.busy,
  ];
  return [...new Set(probes.map(({ path }) => path))].flatMap((path) => {
    const layout = circuit.program.signals.get(path);
    return layout ? [{ path, width: layout.width }] : [];
  });
}
