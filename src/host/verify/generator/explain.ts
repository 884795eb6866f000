/** A generator's mismatch, made as small as it can be, with its waveform. */
import type { Kernel } from '../../../compiler/testbench/kernel.ts';
import { Recording } from '../../../compiler/testbench/recording.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { firstFailing, shrink, type Trial } from '../explain/shrink.ts';
import type { Difference } from '../failure.ts';
import { GeneratorBench } from './bench.ts';
import { judge, rulingOn, type Standard } from './judge.ts';
import { type GeneratorCase, isSound } from './suite.ts';

export interface Shrunk {
  readonly position: Position;
  readonly stalls: boolean;
  readonly differences: readonly Difference[];
}

/** A hang would otherwise fill the file with a whole budget of cycles. */
const MAX_RECORDED_CYCLES = 20_000;

export const asDifferences = (faults: readonly string[]): Difference[] =>
  faults.map((message) => ({ check: 'moves', message }));

/** Null if the position passes when it comes first after a reset. */
export async function shrunkCase(
  bench: GeneratorBench,
  failed: GeneratorCase,
  standard: Standard,
): Promise<Shrunk | null> {
  const attempt = ({ position, stalls }: Trial): Promise<Difference[]> => {
    if (position !== failed.position && !isSound(position)) return Promise.resolve([]);
    bench.restart();
    return Promise.resolve(asDifferences(judge(rulingOn(position), bench.list(position, stalls), standard)));
  };
  const trials = [false, failed.stalls ?? false].map((stalls): Trial => ({
    position: failed.position,
    check: 'moves',
    depth: 0,
    stress: {},
    stalls,
  }));
  const first = await firstFailing(trials, attempt);
  if (first === null) return null;
  const { trial, differences } = await shrink(first, attempt);
  return { position: trial.position, stalls: trial.stalls, differences };
}

/** The text of a VCD file, from the reset on. `visible` is another copy, whose inner signals may show. */
export function waveformOf(
  visible: Kernel,
  top: string,
  { position, stalls }: Shrunk,
  { kernel, budget }: GeneratorBench,
): string {
  const recording = new Recording(top, visible);
  const recorded: Kernel = {
    signals: kernel.signals,
    poke: (input, bits) => visible.poke(input, bits),
    peek: (signal) => visible.peek(signal),
    step: (edges) => recording.step(edges),
    stepUntil(outputs, edges) {
      let done = 0;
      do recording.step(1);
      while (++done < edges && outputs.every((output) => visible.peek(output) === 0n));
      return done;
    },
    close: () => visible.close(),
  };
  new GeneratorBench(recorded, Math.min(budget, MAX_RECORDED_CYCLES)).list(position, stalls);
  return recording.text().toString();
}
