import type { Instruction, Report, Subtree, SubtreeResult } from './subtree.ts';

/** The broker's end of its talk with one running subtree. */
export interface BrokerChannel {
  hear(report: Report): void;
  close(): void;
}

/** A searcher calls it when it starts on a subtree, and again if it has to start over. */
export type Connect = (tell: (instruction: Instruction) => void) => BrokerChannel;

/** Host searches with devices of their own: one in this thread, or several in threads or across a network. */
export interface Searcher {
  /** How many subtrees it works on at once. One that waits for its loans does not count. */
  readonly capacity: number;
  /** How many more it could start now. */
  readonly idle: number;
  /** After an abort it resolves unfinished. It rejects with a `ToolError` if its device fails. */
  search(subtree: Subtree, signal: AbortSignal, connect: Connect): Promise<SubtreeResult>;
  close(): Promise<void>;
}

/** Work for a broker that is somewhere else, with the means to pass its words on. */
export class RemoteSearch extends AbortController {
  private tell?: (instruction: Instruction) => void;

  search(searcher: Searcher, subtree: Subtree, hear: (report: Report) => void): Promise<SubtreeResult> {
    return searcher.search(subtree, this.signal, (tell) => {
      this.tell = tell;
      return { hear, close: () => (this.tell = undefined) };
    });
  }

  instruct(instruction: Instruction): void {
    this.tell?.(instruction);
  }
}
