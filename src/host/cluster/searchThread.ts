/** A thread of a shared search: a host search over the model, with the table that all the threads share. */
import { workerData } from 'node:worker_threads';
import { InputError } from '../../platform/errors.ts';
import { serveRequests } from '../../platform/workers.ts';
import { loadDesign } from '../device/designFile.ts';
import { ModelDevice } from '../device/model/modelDevice.ts';
import { searcherOn } from '../engine/localSearcher.ts';
import { Table } from '../engine/search/table.ts';
import type { Searcher, SubtreeResult } from '../engine/subtree.ts';
import type { ThreadData, ThreadRequest } from './threads.ts';

async function start({ source, hash, memory }: ThreadData): Promise<Searcher> {
  const design = await loadDesign(source);
  if (design.hash !== hash) throw new InputError(`${source}: the design changed while it was in use.`);
  return searcherOn(new ModelDevice(design, source, 1), design, new Table(memory));
}

let searcher: Promise<Searcher> | undefined;
let latest = new AbortController();

serveRequests<ThreadRequest, SubtreeResult | null>(async (request) => {
  searcher ??= start(workerData as ThreadData);
  if (request === 'abort') latest.abort();
  if (typeof request === 'string') return searcher.then(() => null);
  const { signal } = (latest = new AbortController());
  return (await searcher).search(request, signal);
});
