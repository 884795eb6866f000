/** Where in the user's source something was written. Stack frames serve this purpose and no other. */
import type { SourceLocation } from './netlist.ts';

const FRAME = /(?:\(|at (?:async )?|@)((?:file:\/\/|https?:\/\/|\/|[A-Za-z]:\\).*):(\d+):\d+\)?$/;
const FRAMES_KEPT = 20;

function framesOf(error: Error): SourceLocation[] {
  return (error.stack ?? '').split('\n').flatMap((text) => {
    const match = FRAME.exec(text);
    if (match === null) return [];
    const file = match[1].startsWith('file://') ? decodeURIComponent(new URL(match[1]).pathname) : match[1];
    return [{ file, line: Number(match[2]) }];
  });
}

const ownFolder = framesOf(new Error())
  .at(0)
  ?.file.replace(/[^/\\]*$/, '');

/** Capturing a stack is cheap and formatting it is not, so the location is worked out on demand. */
export class Site {
  readonly #stack: Error;
  #frames: SourceLocation[] | undefined;

  constructor() {
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = FRAMES_KEPT;
    this.#stack = new Error();
    Error.stackTraceLimit = limit;
  }

  /** The innermost frame outside the DSL. */
  get location(): SourceLocation | undefined {
    this.#frames ??= framesOf(this.#stack);
    return this.#frames.find(({ file }) => ownFolder === undefined || !file.startsWith(ownFolder));
  }
}

export function describeLocation(location: SourceLocation | undefined): string {
  return location === undefined ? 'an unknown place' : `${location.file}:${location.line}`;
}
