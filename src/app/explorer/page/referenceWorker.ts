/** Runs the reference engine, and with it a design's own software, away from the page's thread. */
import { resolveDesign, type Design } from '../../../machine/design/design.ts';
import { askReference } from '../run/reference.ts';
import type { ReferenceAnswer } from '../run/verdict.ts';
import type { Request } from '../signals/searcher.ts';

export interface Question {
  /** An index into the page's designs. */
  readonly design: number;
  readonly request: Request;
}

/** A string is what went wrong. Replies come in the order of the questions. */
export type Reply = ReferenceAnswer | string;

export function serveReference(descriptions: readonly unknown[]): void {
  const designs: Design[] = [];
  const reply = ({ design, request }: Question): Reply => {
    try {
      return askReference((designs[design] ??= resolveDesign(descriptions[design])), request);
    } catch (error) {
      return String(error);
    }
  };
  addEventListener('message', ({ data }: MessageEvent<Question>) => postMessage(reply(data)));
}
