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

function framesOf({ stack = '' }: Error): SourceLocation[] {
  return stack.split('\n').flatMap((text) => frameOf(text) ?? []);
}

const ownFolder = framesOf(new Error())
  .at(0)
  ?.file.replace(/[^/\\]*$/, '');
/** The folder of all the package's code, whose hardware calls the DSL on a user's behalf. */
const packageFolder = ownFolder?.replace(/[^/\\]+[/\\][^/\\]+[/\\]$/, '');

function isOutside(folder: string | undefined): (frame: SourceLocation) => boolean {
  return ({ file }) => !folder || !file.startsWith(folder);
}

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
    return (this.#location = framesOf(this.#stack).find(isOutside(ownFolder)));
  }

  /** The line to mend for a mistake here: the user's, if a body of theirs led to it through code of ours. */
  get culprit(): SourceLocation | undefined {
    const frames = framesOf(this.#stack);
    const elaboration = frames.findLastIndex(({ file }) => file.startsWith(`${ownFolder}elaborate.`));
    return (
      frames.slice(0, elaboration < 0 ? undefined : elaboration).find(isOutside(packageFolder)) ??
      this.location
    );
  }
}

export function describeLocation(location: SourceLocation | undefined): string {
  return location === undefined ? 'an unknown place' : `${location.file}:${location.line}`;
}
