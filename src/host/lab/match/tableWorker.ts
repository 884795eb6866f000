import { workerData } from 'node:worker_threads';
import { serveRequests } from '../../../platform/workers.ts';
import { type Entrant, type Listeners, openPlayer } from '../players/openPlayer.ts';
import type { BySide } from './gameRecord.ts';
import { LocalTable, type Table } from './table.ts';

export type TableRequest = {
  [Name in keyof Table]: { call: Name; args: Parameters<Table[Name]> };
}[keyof Table];

export type Notice = readonly [listener: keyof Listeners, message: string];

const entrants = workerData as BySide<Entrant>;
let notify: (notice: Notice) => void;
const listeners: Listeners = {
  onProgress: (message) => notify(['onProgress', message]),
  onWarning: (message) => notify(['onWarning', message]),
};
const table = new LocalTable((side) => openPlayer(entrants[side], listeners));

serveRequests<TableRequest, unknown, Notice>((request, report) => {
  notify = report;
  if (request.call === 'prepare') return table.prepare(...request.args);
  return request.call === 'play' ? table.play(...request.args) : table.close();
});
