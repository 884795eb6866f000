/** Where in the user's source something was written. Stack frames serve this purpose and no other. */
import type { SourceLocation } from './netlist.ts';

const FRAME = /(?:\(|at (?:async )?|@)((?:file:\/\/|https?:\/\/|\/|[A-Za-z]:\\).*):(\d+):\d+\)?$/;
/**
 * How far to look for the user's frame. Every declaration's stack is formatted, which costs by the frame; an
 * assignment's only if it is wrong; and a complaint can come from deep inside nested shapes.
 */
const FRAMES_KEPT = { declaration: 10, assignment: 20, complaint: 200 };

function frameOf(text: string): SourceLocation | undefined {
  const match = FRAME.exec(text);
  if (match === null) return undefined;
  const file = match[1].startsWith('file://')
    ? decodeURIComponent(match[1].slice('file://'.length))
    : match[1];
  return { file, line: Number(match[2]) };
}

function firstFrame({ stack = '' }: Error, isWanted: (file: string) => boolean): SourceLocation | undefined {
  for (const text of stack.split('\n')) {
    const frame = frameOf(text);
    if (frame !== undefined && isWanted(frame.file)) return frame;
  }
  return undefined;
}

const ownFolder = firstFrame(new Error(), () => true)?.file.replace(/[^/\\]*$/, '');

/** Capturing a stack is cheap and formatting it is not, so the location is worked out on demand. */
export class Site {
  readonly #stack: Error;
  #location: SourceLocation | undefined | null = null;

  /** The caller's, or else the place where an error was thrown. */
  constructor(origin: keyof typeof FRAMES_KEPT | Error = 'declaration') {
    const limit = Error.stackTraceLimit;
    if (typeof origin === 'string') Error.stackTraceLimit = FRAMES_KEPT[origin];
    this.#stack = typeof origin === 'string' ? new Error() : origin;
    Error.stackTraceLimit = limit;
  }

  /** The innermost frame outside the DSL. There may be none in the body of one of the DSL's own parts. */
  get location(): SourceLocation | undefined {
    if (this.#location !== null) return this.#location;
    return (this.#location = firstFrame(this.#stack, (file) => !ownFolder || !file.startsWith(ownFolder)));
  }
}

export function describeLocation(location: SourceLocation | undefined): string {
  return location === undefined ? 'an unknown place' : `${location.file}:${location.line}`;
}
