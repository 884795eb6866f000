import type { Program } from '../simulator/compile.ts';
import { Simulator } from '../simulator/simulator.ts';
import type { Kernel } from './kernel.ts';

/** A circuit in the built-in simulator. */
export async function openProgramKernel(program: Program): Promise<Kernel> {
  const running = await Simulator.load(program);
  return {
    signals: new Map([...program.signals].map(([path, { width }]) => [path, width])),
    poke: (input, bits) => running.poke(input, bits),
    peek: (signal) => running.peek(signal),
    step: (edges) => running.step(edges),
    stepUntil(outputs, edges) {
      const watched = outputs.map((output) => running.signal(output));
      let done = 0;
      do running.step();
      while (++done < edges && watched.every((output) => output.get() === 0));
      return done;
    },
    close: () => undefined,
  };
}
