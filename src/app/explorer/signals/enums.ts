import type { Shape } from '../../../compiler/hdl/index.ts';

/** An enum's names, by code. */
export function namesOf(shape: Shape): string[] {
  const decoded = Array.from({ length: 2 ** shape.width }, (_, code): unknown => shape.decode(BigInt(code)));
  return decoded.filter((name) => typeof name === 'string');
}
