import { type Design, helloOf } from '../../machine/design/design.ts';
import { ReferenceEngine } from '../../machine/reference/engine.ts';
import type { Device } from '../device/device.ts';

/** The model with no thread to start, for small jobs that are known to be sound. */
export function inlineModel(design: Design): Device {
  const engine = new ReferenceEngine(design);
  return {
    name: 'model',
    hello: helloOf(design),
    capacity: 1,
    run: (job) => Promise.resolve(engine.run(job)),
    elapsedCycles: () => null,
    close: () => Promise.resolve(),
  };
}
