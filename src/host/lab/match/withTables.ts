/** Our engine searches on the thread that calls it, so games that run at once need a thread each. */
import { InputError } from '../../../platform/errors.ts';
import { WorkerClient } from '../../../platform/workers.ts';
import { isSerial } from '../../device/openDevice.ts';
import { type Entrant, type Listeners, openPlayer } from '../players/openPlayer.ts';
import type { BySide } from './gameRecord.ts';
import { LocalTable, type Table } from './table.ts';
import type { Notice, TableRequest } from './tableWorker.ts';

function threadTable(entrants: BySide<Entrant>, listeners: Listeners): Table {
  const thread = new WorkerClient<TableRequest, unknown, Notice>(
    new URL('./tableWorker.ts', import.meta.url),
    {
      workerData: entrants,
    },
  );
  let isBusy = false;
  const ask = async <Answer>(request: TableRequest): Promise<Answer> => {
    isBusy = true;
    const answer = await thread.request(request, ([listener, message]) => listeners[listener]?.(message));
    isBusy = false;
    return answer as Answer;
  };
  return {
    prepare: (...args) => ask({ call: 'prepare', args }),
    play: (...args) => ask({ call: 'play', args }),
    async close() {
      // A thread that is in a game, or has failed, is simply ended, and its programs with it.
      if (!isBusy) await ask({ call: 'close', args: [] }).catch(() => undefined);
      await thread.close();
    },
  };
}

function checkPorts(entrants: BySide<Entrant>, count: number): void {
  const devices = Object.values(entrants).flatMap((entrant) =>
    'engine' in entrant ? [entrant.engine.device] : [],
  );
  const ports = devices.filter(isSerial);
  if (ports.length > 0 && (count > 1 || ports[0] === ports.at(1)))
    throw new InputError(`${ports[0]} can serve only one player of one game at a time.`);
}

export async function withTables<Result>(
  entrants: BySide<Entrant>,
  count: number,
  listeners: Listeners,
  use: (tables: readonly Table[]) => Promise<Result>,
): Promise<Result> {
  checkPorts(entrants, count);
  const tables =
    count === 1
      ? [new LocalTable((side) => openPlayer(entrants[side], listeners))]
      : Array.from({ length: count }, () => threadTable(entrants, listeners));
  try {
    return await use(tables);
  } finally {
    await Promise.all(tables.map((table) => table.close()));
  }
}
