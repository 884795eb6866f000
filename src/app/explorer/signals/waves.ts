/** The signals that the waveform view draws and a VCD file holds. */
import type { VcdSignal } from '../../../compiler/simulator/vcd.ts';
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import type { Circuit } from '../circuit/circuit.ts';
import { scoreText } from '../words.ts';
import { GENERATOR_MAPS } from './generators.ts';
import { CONTROLLER, PATHS } from './searcher.ts';
import { microPcPath } from './sequencer.ts';
import type { Signals } from './signals.ts';

export interface Wave {
  readonly label: string;
  readonly path: string;
  /** A list is an enum's names. */
  readonly shows: 'bit' | 'number' | 'score' | 'square' | 'move' | readonly string[];
  /** The flag without which its value means nothing. */
  readonly when?: string;
}

/** A bit's level, a bus's value, or null while it means nothing. */
export type WaveValue = boolean | string | null;

export function wavesOf(circuit: Circuit): Wave[] {
  const { machine, generator, program } = circuit;
  const bits = (...names: (keyof typeof PATHS)[]): Wave[] =>
    names.map((label) => ({ label, path: PATHS[label], shows: 'bit' }));
  const all: Wave[] = [
    { label: 'state', path: `${CONTROLLER}.${machine.name}`, shows: machine.states.map(({ name }) => name) },
    { label: 'micro-PC', path: microPcPath(circuit), shows: 'number' },
    { label: 'ply', path: PATHS.ply, shows: 'number' },
    ...GENERATOR_MAPS[generator].waves,
    { label: 'on offer', path: PATHS.move, shows: 'move', when: PATHS.hasMove },
    ...bits('make', 'unmake', 'entered', 'left'),
    { label: 'alpha', path: PATHS.alpha, shows: 'score' },
    { label: 'beta', path: PATHS.beta, shows: 'score' },
    { label: 'static score', path: PATHS.staticScore, shows: 'score' },
  ];
  // A design may lack some of them.
  return all.filter(({ path, when = path, shows }) =>
    program.signals.has(shows === 'move' && when === path ? `${path}_to` : when),
  );
}

export function readWave(signals: Signals, { path, shows, when }: Wave): WaveValue {
  if (when !== undefined && !signals.flag(when)) return null;
  switch (shows) {
    case 'bit':
      return signals.flag(path);
    case 'number':
      return String(signals.number(path));
    case 'score':
      return scoreText(signals.signed(path));
    case 'square':
      return SQUARE_NAMES[signals.number(path)];
    case 'move':
      return signals.move(path);
    default:
      return shows[signals.number(path)];
  }
}

export function vcdSignalsOf(circuit: Circuit): VcdSignal[] {
  const paths = wavesOf(circuit).flatMap(({ path, shows, when }) => [
    ...(shows === 'move' ? ['from', 'to', 'promotion'].map((field) => `${path}_${field}`) : [path]),
    ...(when === undefined ? [] : [when]),
  ]);
  return [...new Set([...paths, PATHS.depth, PATHS.score, PATHS.inCheck, PATHS.busy])].flatMap((path) => {
    const layout = circuit.program.signals.get(path);
    return layout ? [{ path, width: layout.width }] : [];
  });
}
