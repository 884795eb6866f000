/** How many finished results may wait behind a slow item, for each item in progress. */
const WAITING_PER_WORKER = 32;

/** Lets two tasks sleep until the other has changed something. */
class Bell {
  private sleepers: (() => void)[] = [];

  ring(): void {
    for (const wake of this.sleepers.splice(0)) wake();
  }

  async until(condition: () => boolean): Promise<void> {
    while (!condition()) await new Promise<void>((wake) => this.sleepers.push(wake));
  }
}

/**
 * Keeps `width` items in progress and yields their results in the order of the items, in bounded memory.
 * An error, of the work or of the source, is thrown in its place in that order.
 */
export async function* mapInOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const results: Promise<Result>[] = [];
  const bell = new Bell();
  const state = { active: 0, isFeeding: true, isWanted: true };
  const hasRoom = (): boolean => state.active < width && results.length < width * WAITING_PER_WORKER;
  const finishItem = (): void => {
    state.active--;
    bell.ring();
  };
  const finishFeeding = (): void => {
    state.isFeeding = false;
    bell.ring();
  };
  const feed = async (): Promise<void> => {
    for await (const item of items) {
      if (!hasRoom()) await bell.until(() => hasRoom() || !state.isWanted);
      if (!state.isWanted) return;
      const result = work(item);
      state.active++;
      result.then(finishItem, finishItem);
      results.push(result);
      bell.ring();
    }
  };

  const feeding = feed();
  feeding.then(finishFeeding, finishFeeding);
  try {
    for (;;) {
      await bell.until(() => results.length > 0 || !state.isFeeding);
      const next = results.shift();
      if (!next) return await feeding;
      bell.ring();
      yield await next;
    }
  } finally {
    state.isWanted = false;
    bell.ring();
  }
}
