/** What the process should tell others before a signal ends it. Whoever handles the signal waits for these. */
type ShutdownHook = () => Promise<void>;

const hooks = new Set<ShutdownHook>();

/** The hook must be quick. This returns what removes it. */
export function addShutdownHook(hook: ShutdownHook): () => void {
  hooks.add(hook);
  return () => void hooks.delete(hook);
}

/** Each runs once. Null if there is none, so that the caller need not wait a turn. */
export function runShutdownHooks(): Promise<unknown> | null {
  const due = [...hooks];
  hooks.clear();
  return due.length > 0 ? Promise.allSettled(due.map((hook) => hook())) : null;
}
