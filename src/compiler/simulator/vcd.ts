/** Value Change Dump (IEEE 1364), the waveform format that every viewer reads. */

export interface VcdSignal {
  /** Dots divide it into scopes. */
  readonly path: string;
  readonly width: number;
}

export interface VcdOptions {
  /** The name of the outermost scope. */
  readonly top?: string;
  /** The name of a clock to draw beside the signals, rising as each cycle starts. */
  readonly clock?: string;
}

/** Null is an unknown value. */
export type VcdValue = bigint | number | null;

const NANOSECONDS_A_CYCLE = 10;
const FIRST_CODE = '!'.charCodeAt(0);
const CODES = '~'.charCodeAt(0) - FIRST_CODE + 1;

function identifier(index: number): string {
  const last = String.fromCharCode(FIRST_CODE + (index % CODES));
  return index < CODES ? last : identifier(Math.floor(index / CODES) - 1) + last;
}

/** Blanks would end a name, and a `$` could start a keyword. */
function token(name: string): string {
  return name.replace(/[^!-~]|^\$|^$/g, '_');
}

function declarations(signals: readonly VcdSignal[], top: string): string[] {
  const variables = signals.map(({ path, width }, index) => {
    const names = [top, ...path.split('.')].map(token);
    const range = width > 1 ? ` [${width - 1}:0]` : '';
    const line = `$var wire ${width} ${identifier(index)} ${names.pop()}${range} $end`;
    return { scopes: names, order: names.join(' '), line };
  });
  variables.sort((a, b) => Number(a.order > b.order) - Number(a.order < b.order));
  const lines: string[] = [];
  const open: string[] = [];
  for (const { scopes, line } of variables) {
    for (; open.some((name, depth) => name !== scopes[depth]); open.pop()) lines.push('$upscope $end');
    for (const name of scopes.slice(open.length)) {
      open.push(name);
      lines.push(`$scope module ${name} $end`);
    }
    lines.push(line);
  }
  return lines.concat(open.map(() => '$upscope $end'));
}

/** Collects one sample a cycle, from any source. */
export class VcdWriter {
  private lines: string[];
  private readonly written: string[] = [];
  private readonly clockCode: string | undefined;
  private nextCycle = 0;

  constructor(
    private readonly signals: readonly VcdSignal[],
    { top = 'top', clock }: VcdOptions = {},
  ) {
    const declared = clock === undefined ? signals : [...signals, { path: clock, width: 1 }];
    this.clockCode = clock === undefined ? undefined : identifier(signals.length);
    this.lines = ['$timescale 1ns $end', ...declarations(declared, top), '$enddefinitions $end'];
  }

  /** Records the values, in the order of the signals, for the next cycle or for a later one. */
  sample(values: readonly VcdValue[], cycle = this.nextCycle): void {
    if (values.length !== this.signals.length) {
      throw new RangeError(`A sample needs ${this.signals.length} values, not ${values.length}.`);
    }
    if (cycle < this.nextCycle) throw new RangeError(`Cycle ${cycle} is already past.`);
    this.nextCycle = cycle + 1;
    this.lines.push(`#${cycle * NANOSECONDS_A_CYCLE}`);
    values.forEach((value, index) => this.change(index, value));
    if (this.clockCode === undefined) return;
    this.lines.push(`1${this.clockCode}`, `#${(cycle + 0.5) * NANOSECONDS_A_CYCLE}`, `0${this.clockCode}`);
  }

  /** Hands over the text so far and forgets it, so that a long dump can be streamed. */
  drain(): string {
    const text = this.lines.map((line) => `${line}\n`).join('');
    this.lines = [];
    return text;
  }

  /** Ends the last cycle, and gives all the text that has not been drained. */
  finish(): string {
    this.lines.push(`#${this.nextCycle * NANOSECONDS_A_CYCLE}`);
    return this.drain();
  }

  private change(index: number, value: VcdValue): void {
    const { width } = this.signals[index];
    const digits = value === null ? 'x' : BigInt.asUintN(width, BigInt(value)).toString(2);
    if (this.written[index] === digits) return;
    this.written[index] = digits;
    this.lines.push((width === 1 ? digits : `b${digits} `) + identifier(index));
  }
}
