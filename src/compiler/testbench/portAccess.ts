/** Between a port of the DSL, with its structs, enums and signs, and the Verilog ports that it becomes. */
import { portLayout } from '../hdl/declare.ts';
import type { ModuleDefinition } from '../hdl/module.ts';
import type { Port } from '../hdl/netlist.ts';
import type { Shape } from '../hdl/shape.ts';
import { SimulationError, type Kernel } from './kernel.ts';

/** One Verilog port. `path` leads to it through the fields of structs, and `low` is its place in the shape. */
interface Part {
  readonly name: string;
  readonly direction: Port['direction'];
  readonly path: readonly string[];
  readonly low: bigint;
  readonly width: number;
}

export function isFields(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether a value that gives only some fields says anything about the one at `path`. */
function mentions(value: unknown, path: readonly string[]): boolean {
  return path.reduce((inner, key) => (isFields(inner) ? inner[key] : inner), value) !== undefined;
}

/** `base`, with the fields that `change` gives. */
export function withFields(base: unknown, change: unknown): unknown {
  if (!isFields(base) || !isFields(change)) return change === undefined ? base : change;
  const changed = Object.entries(change).map(([key, value]) => [key, withFields(base[key], value)]);
  return { ...base, ...Object.fromEntries(changed) };
}

export class PortAccess {
  private readonly parts: readonly Part[];

  constructor(
    private readonly name: string,
    private readonly shape: Shape,
    side: Port['direction'],
    private readonly kernel: Kernel,
    /** Throws for an X or a Z. */
    private readonly read: (signal: string) => bigint,
  ) {
    let next = 0n;
    const parts = portLayout(name, shape, side).map(({ name, direction, width, leaves: [leaf] }): Part => {
      const low = next;
      next += BigInt(width);
      return { name, direction, width, low, path: leaf.path.slice(0, leaf.portDepth) };
    });
    this.parts = parts.filter(({ width }) => width > 0);
  }

  /** Reads the fields that `wanted` mentions, which by default is all. The rest read as zero, even if X. */
  peek(wanted: unknown = true): unknown {
    const parts = this.parts.filter(({ path }) => mentions(wanted, path));
    return this.shape.decode(parts.reduce((bits, { name, low }) => bits | (this.read(name) << low), 0n));
  }

  /** Drives the fields that `value` gives. */
  poke(value: unknown): void {
    const bits = this.encode(value);
    const parts = this.parts.filter(({ path }) => mentions(value, path));
    const output = parts.find(({ direction }) => direction === 'output');
    if (output)
      throw new SimulationError(`Cannot poke ${[this.name, ...output.path].join('.')}: it is an output.`);
    for (const { name, low, width } of parts) this.kernel.poke(name, BigInt.asUintN(width, bits >> low));
  }

  /** `value` as `peek(value)` would give it. Throws if it does not fit the port. */
  normalise(value: unknown): unknown {
    return this.shape.decode(this.encode(value));
  }

  /** Which way a ready/valid stream flows, or null if the port is not one. */
  streamDirection(): Port['direction'] | null {
    const direction = (field: string): Port['direction'] | undefined =>
      this.parts.find(({ path }) => path.join('.') === field)?.direction;
    const [valid, ready] = [direction('valid'), direction('ready')];
    return valid && ready && valid !== ready ? valid : null;
  }

  private encode(value: unknown): bigint {
    return this.shape.encode(withFields(this.shape.decode(0n), value), this.name);
  }
}

export function accessPorts(
  { inputs, outputs }: ModuleDefinition,
  kernel: Kernel,
  read: (signal: string) => bigint,
): Map<string, PortAccess> {
  const ports = new Map<string, PortAccess>();
  for (const side of ['input', 'output'] as const) {
    for (const [name, shape] of Object.entries(side === 'input' ? inputs : outputs)) {
      ports.set(name, new PortAccess(name, shape, side, kernel, read));
    }
  }
  return ports;
}
