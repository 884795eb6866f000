/** Gives positions to a generator in any simulator, and takes down what it lists. */
import type { Kernel } from '../../../compiler/testbench/kernel.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { Random } from '../../../machine/chess/random.ts';
import type { Move } from '../../../machine/chess/rules.ts';
import { fileOf, squareNumber } from '../../../machine/chess/squares.ts';
import { counted, grouped } from '../../../platform/wording/numbers.ts';
import { type Detail, DETAILS } from './contract.ts';

export type Details = Readonly<Partial<Record<Detail, number>>>;

export interface Entry extends Move {
  readonly details: Details;
}

export interface Listing {
  readonly entries: readonly Entry[];
  /** Of the entry that ends the list. */
  readonly ending: Details;
  /** From the first with `position_valid` to that entry, less those in which an entry was kept waiting. */
  readonly cycles: number;
  /** Why the list has no end. */
  readonly fault?: string;
}

const RESET_EDGES = 4;
/** No position has half as many moves, even pseudo-legal ones. */
const MAX_ENTRIES = 1024;
const STALLS_ONE_IN = 3;

class Unknown extends Error {}

export function positionInputs({ board, turn, castling, enPassant }: Position): Record<string, bigint> {
  return {
    position_board: board.reduceRight((bits, piece) => (bits << 4n) | BigInt(piece), 0n),
    position_black: BigInt(turn === 'black'),
    position_castling: BigInt(castling),
    position_en_passant: enPassant === null ? 0n : BigInt(8 + fileOf(squareNumber(enPassant))),
  };
}

export class GeneratorBench {
  private readonly details: readonly Detail[];
  private needsReset = true;

  /** A list may take `budget` cycles. */
  constructor(
    readonly kernel: Kernel,
    readonly budget: number,
  ) {
    this.details = (Object.keys(DETAILS) as Detail[]).filter((port) => this.has(port));
  }

  has(port: string): boolean {
    return this.kernel.signals.has(port);
  }

  /** The next position finds the generator just reset. */
  restart(): void {
    this.needsReset = true;
  }

  /** With `stalls`, `move_ready` is low now and then, the same way each time. */
  list(position: Position, stalls: boolean = false): Listing {
    if (this.needsReset) this.reset();
    const listing = { entries: [] as Entry[], ending: {}, cycles: 0 };
    try {
      const fault = this.run(position, listing, stalls && this.has('move_ready') ? new Random(1) : undefined);
      this.needsReset = fault !== undefined;
      return { ...listing, fault };
    } catch (error) {
      if (!(error instanceof Unknown)) throw error;
      this.needsReset = true;
      return { ...listing, fault: error.message };
    }
  }

  private reset(): void {
    const { kernel } = this;
    kernel.poke('position_valid', 0n);
    kernel.poke('rst', 1n);
    kernel.step(RESET_EDGES);
    kernel.poke('rst', 0n);
    kernel.step(1);
  }

  private read(port: string): number {
    const value = this.kernel.peek(port);
    if (value === null) throw new Unknown(`${port} is X or Z`);
    return Number(value);
  }

  private readDetails(isEnd: boolean): Details {
    const ports = this.details.filter((port) => !isEnd || !port.startsWith('move_'));
    return Object.fromEntries(ports.map((port) => [port, this.read(port)]));
  }

  private readEntry(): Entry {
    const [from, to, promotion] = ['move_from', 'move_to', 'move_promotion'].map((port) => this.read(port));
    return { from, to, promotion, details: this.readDetails(false) };
  }

  /** Fills the listing in, and gives its fault if it has one. */
  private run(
    position: Position,
    listing: { entries: Entry[]; ending: Details; cycles: number },
    stalls: Random | undefined,
  ): string | undefined {
    const { kernel, budget } = this;
    for (const [port, bits] of Object.entries(positionInputs(position))) kernel.poke(port, bits);
    kernel.poke('position_valid', 1n);
    let [isOffered, hasEnded] = [true, false];
    while (isOffered || !hasEnded) {
      const isLate = listing.cycles >= budget;
      if (isLate && isOffered) return `position_ready did not come within ${counted(budget, 'cycle')}`;
      if (isLate)
        return `the list did not end within ${counted(budget, 'cycle')}, after ${counted(listing.entries.length, 'entry', 'entries')}`;
      if (listing.entries.length > MAX_ENTRIES)
        return `the list did not end within ${grouped(MAX_ENTRIES)} entries`;

      const isReady = !stalls?.oneIn(STALLS_ONE_IN);
      if (this.has('move_ready')) kernel.poke('move_ready', BigInt(isReady));
      const isTaken: boolean =
        isOffered && (!this.has('position_ready') || this.read('position_ready') === 1);
      const isValid = this.read('move_valid') === 1;
      if (isValid && isReady && !hasEnded) {
        hasEnded = this.read('move_end') === 1;
        if (hasEnded) listing.ending = this.readDetails(true);
        else listing.entries.push(this.readEntry());
      }

      // A generator may wait for ready before it offers, so a stall lasts one cycle.
      const watched = isOffered ? ['move_valid', 'position_ready'] : ['move_valid'];
      const edges = isTaken || hasEnded || !isReady ? 1 : budget - listing.cycles;
      listing.cycles += kernel.stepUntil(edges === 1 ? [] : watched, edges) - Number(isValid && !isReady);
      if (isTaken) kernel.poke('position_valid', 0n);
      isOffered &&= !isTaken;
    }
    return undefined;
  }
}
