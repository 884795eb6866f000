/** Numbers as the explorer's figures write them, where room is short. */
import { INFINITE_SCORE, MATE, MAX_STATIC_SCORE } from '../../machine/protocol/jobs.ts';

export function withSign(value: number, magnitude: string = String(Math.abs(value))): string {
  return ['−', '', '+'][Math.sign(value) + 1] + magnitude;
}

/** `+35`, `−∞`, or `+M2` for mate in two moves. */
export function scoreText(score: number): string {
  const size = Math.abs(score);
  if (size === INFINITE_SCORE) return withSign(score, '∞');
  return size > MAX_STATIC_SCORE ? withSign(score, `M${Math.ceil((MATE - size) / 2)}`) : withSign(score);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
