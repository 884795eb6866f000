import type { Bits, Bool, Enum, SInt, UInt } from '../../../compiler/hdl/index.ts';
import type { Probe } from '../../../compiler/hdl/probes.ts';
import type { Simulator } from '../../../compiler/simulator/simulator.ts';
import type { UciMove } from '../../../machine/chess/position.ts';
import { SQUARES } from '../../../machine/chess/squares.ts';
import { decodeMove } from '../../../machine/protocol/wireMoves.ts';

/** One bit a square. */
export type SquareBits = bigint;

export const ALL_SQUARES: SquareBits = 2n ** 64n - 1n;

export function only(square: number | null): SquareBits {
  return square === null ? 0n : 1n << BigInt(square);
}

export function has(bits: SquareBits, square: number): boolean {
  return ((bits >> BigInt(square)) & 1n) === 1n;
}

export function squaresIn(bits: SquareBits): number[] {
  return SQUARES.filter((square) => has(bits, square));
}

export type MoveProbe = Probe & Readonly<Record<'from' | 'to' | 'promotion', Probe>>;

/** Reads and drives a simulator's wires. One that the circuit lacks throws a `CircuitError`. */
export class Signals {
  constructor(readonly simulator: Simulator) {}

  has({ path }: Probe): boolean {
    return this.simulator.program.signals.has(path);
  }

  /** As unsigned bits, of any width. */
  bits({ path }: Pick<Probe, 'path'>): bigint {
    return this.simulator.peek(path);
  }

  /** With its sign, if its shape has one. */
  number(probe: Probe<UInt> | Probe<SInt> | Probe<Bits>): number {
    return Number(probe.shape.decode(this.bits(probe)));
  }

  flag({ path }: Probe<Bool>): boolean {
    return this.simulator.signal(path).get() === 1;
  }

  /** For a wire that only some designs have. */
  flagIfAny(probe: Probe<Bool>): boolean {
    return this.has(probe) && this.flag(probe);
  }

  name<Name extends string>(probe: Probe<Enum<Name>>): Name {
    return probe.shape.decode(this.bits(probe)) as Name;
  }

  /** Null if its fields are no move. */
  move({ from, to, promotion }: MoveProbe): UciMove | null {
    return decodeMove(Number(this.bits(from) | (this.bits(to) << 6n) | (this.bits(promotion) << 12n)));
  }

  set({ path }: Probe, value: number | boolean): void {
    this.simulator.poke(path, value);
  }
}
