import { writeWholeFile } from '../../platform/files.ts';
import { CLOCK } from '../hdl/names.ts';
import { VcdWriter, type VcdSignal, type VcdValue } from '../simulator/vcd.ts';
import type { Kernel } from './kernel.ts';

/** A waveform of every signal that a kernel can see. It starts with the first reset. */
export class Recording {
  private readonly signals: readonly VcdSignal[];
  private readonly writer: VcdWriter;
  private readonly chunks: Buffer[] = [];
  private cycles = 0;

  constructor(
    private readonly top: string,
    private readonly kernel: Kernel,
  ) {
    // Simulators give the clock no value, so the writer draws one.
    const signals = [...kernel.signals].filter(([path]) => path.split('.').at(-1) !== CLOCK);
    this.signals = signals.map(([path, width]) => ({ path, width }));
    this.writer = this.newWriter();
  }

  /** Steps the kernel, noting each cycle before its edge. */
  step(edges: number): void {
    for (let left = edges; left > 0; left--) {
      this.writer.sample(this.values(), this.cycles++);
      this.chunks.push(Buffer.from(this.writer.drain()));
      this.kernel.step(1);
    }
  }

  /** The file's bytes. The present cycle's inputs may yet change, so it comes from a writer of its own. */
  text(): Buffer {
    const present = this.newWriter();
    if (this.cycles > 0) present.drain();
    present.sample(this.values(), this.cycles);
    return Buffer.concat([...this.chunks, Buffer.from(present.finish())]);
  }

  private newWriter(): VcdWriter {
    return new VcdWriter(this.signals, { top: this.top, clock: CLOCK });
  }

  private values(): VcdValue[] {
    return this.signals.map(({ path }) => this.kernel.peek(path));
  }
}

export class RecordingToFile extends Recording {
  constructor(
    private readonly path: string,
    top: string,
    kernel: Kernel,
  ) {
    super(top, kernel);
  }

  save(): void {
    writeWholeFile(this.path, this.text());
  }
}
