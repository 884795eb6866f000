/** The levels of a line that carries these bytes back to back, one for each bit. */
export function levelsOf(bytes: readonly number[]): boolean[] {
  return bytes.flatMap((byte) => [
    false,
    ...Array.from({ length: 8 }, (_, bit) => ((byte >> bit) & 1) === 1),
    true,
  ]);
}

/** The bytes in a line's level at each cycle, as an ideal receiver reads them; -1 for a missing stop bit. */
export function bytesOn(samples: readonly boolean[], cyclesABit: number): number[] {
  const bytes: number[] = [];
  for (let start = samples.indexOf(false); start >= 0;) {
    const middle = (bit: number) => Math.floor(start + (bit + 0.5) * cyclesABit);
    const byte = [0, 1, 2, 3, 4, 5, 6, 7].reduce(
      (sum, bit) => sum + (Number(samples[middle(bit + 1)]) << bit),
      0,
    );
    bytes.push(samples[middle(9)] ? byte : -1);
    start = samples.indexOf(false, middle(9));
  }
  return bytes;
}
