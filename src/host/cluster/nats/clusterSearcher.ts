import { setMaxListeners } from 'node:events';
import {
  type Searcher,
  type Subtree,
  type SubtreeResult,
  subtreeResultSchema,
} from '../../engine/subtree.ts';
import type { Coordinator } from './coordinator.ts';

const UNFINISHED: SubtreeResult = { finished: false, score: 0, nodes: 0 };

/** All the workers' searchers as one. Closing it closes the cluster. */
export class ClusterSearcher implements Searcher {
  constructor(
    private readonly coordinator: Coordinator,
    readonly close: () => Promise<void>,
  ) {}

  /** Never 0, so that a search goes on to ask, and learns that no worker is left. */
  get capacity(): number {
    return Math.max(1, this.coordinator.roster.room('subtree'));
  }

  search(subtree: Subtree, signal: AbortSignal): Promise<SubtreeResult> {
    if (signal.aborted) return Promise.resolve(UNFINISHED);
    return new Promise((resolve, reject) => {
      const abort = (): void => {
        cancel();
        resolve(UNFINISHED);
      };
      // Many subtrees may share a signal, which Node would take for a leak.
      setMaxListeners(0, signal);
      signal.addEventListener('abort', abort, { once: true });
      const cancel = this.coordinator.submit<SubtreeResult>({
        kind: 'subtree',
        key: subtree.key,
        resultSchema: subtreeResultSchema,
        order: (id) => ({ type: 'subtree', id, subtree }),
        resolve(result) {
          signal.removeEventListener('abort', abort);
          resolve(result);
        },
        reject(error) {
          signal.removeEventListener('abort', abort);
          reject(error);
        },
      });
    });
  }
}
