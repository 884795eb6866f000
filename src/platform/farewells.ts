/** What the process should tell others before a signal ends it. Whoever handles the signal waits for these. */
type Farewell = () => Promise<void>;

const owed = new Set<Farewell>();

/** The farewell must be brief. This returns what takes it back. */
export function oweFarewell(farewell: Farewell): () => void {
  owed.add(farewell);
  return () => void owed.delete(farewell);
}

/** Each is said once. Null if none is owed, so that the caller need not wait a turn. */
export function sayFarewells(): Promise<unknown> | null {
  const farewells = [...owed];
  owed.clear();
  return farewells.length > 0 ? Promise.allSettled(farewells.map((farewell) => farewell())) : null;
}
