/** A thread of a shared search: a host search over the model, with the table that all the threads share. */
import { workerData } from 'node:worker_threads';
import { InputError } from '../../platform/errors.ts';
import { serveRequests } from '../../platform/workers.ts';
import { loadDesign } from '../device/designFile.ts';
import { ModelDevice } from '../device/model/modelDevice.ts';
import { Journal } from '../engine/search/journal.ts';
import { Table } from '../engine/search/table.ts';
import { searcherOn } from '../engine/sharing/localSearcher.ts';
import { RemoteSearch, type Searcher } from '../engine/sharing/searcher.ts';
import type { Report, SubtreeResult } from '../engine/sharing/subtree.ts';
import type { ThreadData, ThreadRequest } from './threads.ts';

async function start({ source, hash, table, journal }: ThreadData): Promise<Searcher> {
  const design = await loadDesign(source);
  if (design.hash !== hash) throw new InputError(`${source}: the design changed while it was in use.`);
  return searcherOn(
    new ModelDevice(design, source, 1),
    design,
    new Table(table, journal && new Journal(journal)),
  );
}

let searcher: Promise<Searcher> | undefined;
const remoteSearches = new Map<number, RemoteSearch>();

serveRequests<ThreadRequest, SubtreeResult | null, Report>(async (request, report) => {
  searcher ??= start(workerData as ThreadData);
  if (request.kind === 'start') await searcher;
  if (request.kind === 'abort') remoteSearches.get(request.id)?.abort();
  if (request.kind === 'instruct') remoteSearches.get(request.id)?.instruct(request.instruction);
  if (request.kind !== 'search') return null;
  const remote = new RemoteSearch();
  remoteSearches.set(request.id, remote);
  return remote
    .search(await searcher, request.subtree, report)
    .finally(() => remoteSearches.delete(request.id));
});
