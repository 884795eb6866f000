/**
 * V8 starts WebAssembly on its baseline compiler and optimises it while it runs, which makes the first thousand
 * cycles ten times slower than the rest. That is build time, so it is spent here, before any clock starts.
 */
import { setFlagsFromString } from 'node:v8';
import type { Program } from '../../../compiler/simulator/compile.ts';

const TIERING_FLAGS = ['liftoff', 'wasm-lazy-compilation'];

/** While a module lives, V8 gives its machine code to every thread that compiles the same bytes. */
const optimised = new WeakMap<Program, WebAssembly.Module>();

export function optimise(program: Program): void {
  // The flags hold for the whole process, and Yosys is far too large to optimise whole.
  for (const flag of TIERING_FLAGS) setFlagsFromString(`--no-${flag}`);
  try {
    optimised.set(program, new WebAssembly.Module(new Uint8Array(program.wasm)));
  } finally {
    for (const flag of TIERING_FLAGS) setFlagsFromString(`--${flag}`);
  }
}
