import * as bits from '../chess/bitboard.ts';
import { Bitboard } from '../chess/bitboard.ts';
import * as kinds from '../chess/pieces.ts';
import type { Attacks } from './attacks.ts';
import type { Board } from './board.ts';
import * as geometry from './geometry.ts';

// V8 folds a local constant into the code, but reads an import afresh at each use.
const { BISHOP, KNIGHT, PAWN, QUEEN, ROOK } = kinds;
const { countBits, lowestBit } = bits;
const { BETWEEN, BISHOP_RAYS, KNIGHT_REACH, LINE, PAWN_REACH, ROOK_RAYS } = geometry;

/** Each kind of line, and the piece other than the queen that slides along it. */
const LINES = [
  [geometry.FILE_REACH, geometry.onFile, ROOK],
  [geometry.RANK_REACH, geometry.onRank, ROOK],
  [geometry.RISING_REACH, geometry.onRising, BISHOP],
  [geometry.FALLING_REACH, geometry.onFalling, BISHOP],
] as const;

/** What the safety of the mover's king allows: checks and pins, found once so that no move need be tried. */
export class KingGuard {
  king = 0;
  checks = 0;
  /** Where another piece may go: anywhere, or in check only where it takes or blocks the checking piece. */
  readonly allowed = new Bitboard();
  /** Where the king may not go. */
  readonly unsafe = new Bitboard();
  readonly pinned = new Bitboard();
  private readonly occupied = new Bitboard();
  private readonly afterwards = new Bitboard();

  constructor(
    private readonly board: Board,
    private readonly attacks: Attacks,
  ) {}

  /** The attacks must be up to date. */
  update(): void {
    const { pieces, side, men } = this.board;
    const { allowed, unsafe, pinned, occupied } = this;
    const king = (this.king = this.board.kingOf(side));
    const enemy = 8 * (side ^ 1);
    this.checks = pinned.low = pinned.high = 0;
    allowed.low = allowed.high = -1;
    unsafe.low = this.attacks.bySide[side ^ 1].low;
    unsafe.high = this.attacks.bySide[side ^ 1].high;
    occupied.low = men[0].low | men[1].low;
    occupied.high = men[0].high | men[1].high;

    if (unsafe.has(king)) {
      this.findLeaperCheck(pieces[enemy + KNIGHT], KNIGHT_REACH);
      this.findLeaperCheck(pieces[enemy + PAWN], PAWN_REACH[side]);
    }
    const queens = pieces[enemy + QUEEN];
    const rooks = pieces[enemy + ROOK];
    const bishops = pieces[enemy + BISHOP];
    const low =
      ((rooks.low | queens.low) & ROOK_RAYS[2 * king]) | ((bishops.low | queens.low) & BISHOP_RAYS[2 * king]);
    const high =
      ((rooks.high | queens.high) & ROOK_RAYS[2 * king + 1]) |
      ((bishops.high | queens.high) & BISHOP_RAYS[2 * king + 1]);
    for (let rest = low; rest !== 0; rest &= rest - 1) this.faceSlider(lowestBit(rest));
    for (let rest = high; rest !== 0; rest &= rest - 1) this.faceSlider(32 + lowestBit(rest));
  }

  /** En passant empties two squares at once, so it gets a test of its own. */
  allowsEnPassant(from: number, to: number): boolean {
    const captured = to ^ 8;
    if (!this.allowed.has(to) && !this.allowed.has(captured)) return false;
    const { king, afterwards } = this;
    const { pieces, side } = this.board;
    const enemy = 8 * (side ^ 1);
    afterwards.low = this.occupied.low;
    afterwards.high = this.occupied.high;
    for (const square of [from, to, captured]) afterwards.toggle(square);
    return LINES.every(([reach, entryOf, kind]) => {
      const entry = entryOf(king, afterwards.low, afterwards.high);
      const sliders = pieces[enemy + kind];
      const queens = pieces[enemy + QUEEN];
      return (
        ((reach[entry] & (sliders.low | queens.low)) | (reach[entry + 1] & (sliders.high | queens.high))) ===
        0
      );
    });
  }

  private findLeaperCheck(leapers: Bitboard, reach: Int32Array): void {
    const low = leapers.low & reach[2 * this.king];
    const high = leapers.high & reach[2 * this.king + 1];
    for (let rest = low; rest !== 0; rest &= rest - 1) this.addCheck(rest & -rest, 0);
    for (let rest = high; rest !== 0; rest &= rest - 1) this.addCheck(0, rest & -rest);
  }

  /** An enemy slider is in line with the king: with nothing between it checks, and with one piece it pins. */
  private faceSlider(slider: number): void {
    const pair = 2 * (64 * this.king + slider);
    const low = BETWEEN[pair] & this.occupied.low;
    const high = BETWEEN[pair + 1] & this.occupied.high;
    if ((low | high) === 0) {
      const sliderLow = slider < 32 ? 1 << slider : 0;
      const sliderHigh = slider < 32 ? 0 : 1 << slider;
      this.addCheck(BETWEEN[pair] | sliderLow, BETWEEN[pair + 1] | sliderHigh);
      // The king cannot hide in its own shadow.
      this.unsafe.low |= LINE[pair] & ~sliderLow;
      this.unsafe.high |= LINE[pair + 1] & ~sliderHigh;
    } else if (countBits(low) + countBits(high) === 1) {
      this.pinned.low |= low;
      this.pinned.high |= high;
    }
  }

  private addCheck(answersLow: number, answersHigh: number): void {
    this.checks++;
    this.allowed.low &= answersLow;
    this.allowed.high &= answersHigh;
  }
}
