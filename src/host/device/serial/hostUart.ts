/** The host's end of a simulated serial line: 8 data bits, no parity, one stop bit, at a rate of its own. */

const STOP_BIT = 9;

export class HostUart {
  /** The bytes that have come from the board. The caller takes them away. */
  readonly received: number[] = [];
  private unsent: number[] = [];
  /** The levels of the byte that is going out, the present one lowest; 0 between bytes. */
  private outgoing = 0;
  private untilNextLevel = 0;
  /** The bit that is coming in; -1 between bytes. */
  private place = -1;
  private incoming = 0;
  private untilSample = 0;

  /** `cyclesABit` counts the board's clock, and need not be whole. */
  constructor(private readonly cyclesABit: number) {}

  get isIdle(): boolean {
    return this.outgoing === 0 && this.unsent.length === 0 && this.place < 0;
  }

  write(bytes: ArrayLike<number>): void {
    this.unsent = Array.from(bytes).reverse().concat(this.unsent);
  }

  /** One cycle of the board's clock. Takes the level of its tx pin, and gives that of its rx pin. */
  step(tx: number): number {
    if (this.place >= 0 || tx === 0) this.listen(tx);
    return this.outgoing === 0 && this.unsent.length === 0 ? 1 : this.drive();
  }

  private drive(): number {
    if (this.outgoing === 0) {
      this.outgoing = ((this.unsent.pop() ?? 0) << 1) | (1 << STOP_BIT);
      this.untilNextLevel += this.cyclesABit;
    }
    const level = this.outgoing & 1;
    if (--this.untilNextLevel <= 0) {
      this.outgoing >>= 1;
      if (this.outgoing !== 0) this.untilNextLevel += this.cyclesABit;
    }
    return level;
  }

  private listen(level: number): void {
    if (this.place < 0) {
      this.place = 0;
      this.incoming = 0;
      this.untilSample = this.cyclesABit / 2;
    }
    if (--this.untilSample >= 0) return;
    this.untilSample += this.cyclesABit;
    this.incoming |= level << this.place;
    const wasGlitch = this.place === 0 && level === 1;
    // Like a USB bridge, it passes on a byte that lacks its stop bit.
    if (this.place === STOP_BIT) this.received.push((this.incoming >> 1) & 0xff);
    this.place = wasGlitch || this.place === STOP_BIT ? -1 : this.place + 1;
  }
}
