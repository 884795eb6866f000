const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * The process's own handlers end it at once. This holds them back until `farewell` is done, or a second
 * signal comes. It returns what undoes that.
 */
export function beforeSignalEnds(farewell: () => Promise<void>): () => void {
  const held = SIGNALS.map((signal) => ({ signal, handlers: process.listeners(signal) }));
  const restore = (): void => {
    for (const { signal, handlers } of held.splice(0)) {
      for (const handler of handlers) process.on(signal, handler);
      process.off(signal, onSignal);
    }
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    restore();
    void farewell().finally(() => process.emit(signal, signal));
  };
  for (const { signal, handlers } of held) {
    process.on(signal, onSignal);
    for (const handler of handlers) process.off(signal, handler);
  }
  return restore;
}
