import { pMapIterable } from 'p-map';

/** How many finished results may wait behind a slow item, for each item in progress. */
const WAITING_PER_WORKER = 32;

/** Keeps `width` items in progress, and yields their results, or an error, in the order of the items. */
export function mapInOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncIterable<Result> {
  return pMapIterable(items, work, { concurrency: width, backpressure: width * WAITING_PER_WORKER });
}
