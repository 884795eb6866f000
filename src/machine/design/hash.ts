import { isRecord } from './validation.ts';

/** JSON with sorted keys and without anything that is off, so that a new option leaves old hashes alone. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => {
    if (!isRecord(item)) return typeof item === 'bigint' ? item.toString() : item;
    const entries = Object.entries(item).filter(([, field]) => field !== false);
    return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

const FNV = { basis: 0xcbf29ce484222325n, prime: 0x100000001b3n } as const;

/** 64-bit FNV-1a, in 16 hexadecimal digits. It guards against mix-ups, not against forgery. */
export function hashOf(data: unknown): string {
  let hash: bigint = FNV.basis;
  for (const byte of new TextEncoder().encode(canonical(data))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * FNV.prime);
  }
  return hash.toString(16).padStart(16, '0');
}
