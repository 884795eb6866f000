/** Plays a script of raw bytes to a core, and holds every frame that comes back to the script. */
import { REPLY_BIT, REQUEST_CODES, type Status } from '../../../machine/protocol/codes.ts';
import { type Frame, FrameReader } from '../../../machine/protocol/frames.ts';
import { ProtocolError } from '../../../machine/protocol/payloadReader.ts';
import { decodeReply, type Reply } from '../../../machine/protocol/replies.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import type { Link } from '../../device/link/link.ts';

export interface Header {
  /** The request's kind, which need not be a known one. */
  readonly code: number;
  readonly tag: number;
  readonly epoch: number;
  readonly status: Status;
}

export interface Expected extends Header {
  /** What is wrong with the payload. Without it, there must be none. `elapsed` counts from the last reset. */
  differences?(reply: Reply, elapsed: number): string[];
}

export interface Step {
  readonly reset?: boolean;
  readonly send: readonly Uint8Array[];
  /** In any order. With none, the core must say nothing for a while. */
  readonly replies: readonly Expected[];
  /** What a slow machine may spend on the jobs, beyond the link's patience. */
  readonly cycles?: number;
}

export interface Exercise {
  readonly name: string;
  readonly steps: readonly Step[];
}

/** Long enough for a request to be read and begun. */
const QUIET_CYCLES = 200;
const CYCLES_PER_BYTE = 16;

function describeHeader({ code, tag, epoch, status }: Header): string {
  const kind = Object.entries(REQUEST_CODES).find(([, known]) => known === code)?.[0];
  return `"${status}" to ${kind ?? `kind ${code}`} (tag ${tag}, epoch ${epoch})`;
}

/** Strikes the frame off `owed`, and says what is wrong with it. */
function judge(frame: Frame, owed: Expected[], elapsed: number): string[] {
  if ('damage' in frame) throw new ProtocolError(`a frame with ${frame.damage}`);
  const reply = decodeReply(frame.body);
  const said = describeHeader({ ...reply, code: frame.body[0] ^ REPLY_BIT });
  const index = owed.findIndex((expected) => describeHeader(expected) === said);
  if (index < 0) {
    return [`the core replied ${said}, but owed ${owed.map(describeHeader).join(' and ') || 'nothing'}`];
  }
  const [expected] = owed.splice(index, 1);
  const stray = reply.payload.length > 0 ? ['there is a payload, where none belongs'] : [];
  return (expected.differences?.(reply, elapsed) ?? stray).map((text) => `in the reply ${said}, ${text}`);
}

function playStep(link: Link, frames: FrameReader, step: Step, startedAt: number): Promise<string[]> {
  const owed = [...step.replies];
  const bytes = step.send.reduce((sum, { length }) => sum + length, 0);
  const allowed =
    owed.length > 0 ? link.patience + (step.cycles ?? 0) + CYCLES_PER_BYTE * bytes : QUIET_CYCLES + bytes;
  const deadline = link.now() + allowed;
  return new Promise<string[]>((resolve, reject) => {
    link.listen({
      received(chunk) {
        try {
          const wrong = frames.push(chunk).flatMap((frame) => judge(frame, owed, link.now() - startedAt));
          if (wrong.length > 0 || (owed.length === 0 && step.replies.length > 0)) resolve(wrong);
          else link.expect(Math.max(owed.length, 1), deadline);
        } catch (error) {
          if (!(error instanceof ProtocolError)) throw error;
          resolve([`the core sent ${error.message}`]);
        }
      },
      tick() {
        if (link.now() < deadline) return;
        const late = owed.slice(0, 1).map(describeHeader);
        resolve(late.map((reply) => `the core did not reply ${reply} within ${counted(allowed, 'cycle')}`));
      },
      undefinedOutput: (port) => resolve([`the core drives X or Z on ${port} after reset`]),
      failed: reject,
    });
    if (step.reset) link.reset();
    for (const part of step.send) link.send(part);
    link.expect(Math.max(owed.length, 1), deadline);
  }).finally(() => link.expect(0));
}

/** Resets the core and plays the exercise. Gives what went wrong in the first step that fails. */
export async function playExercise(link: Link, { steps }: Exercise): Promise<string[]> {
  const [frames, startedAt] = [new FrameReader(), link.now()];
  link.reset();
  for (const step of steps) {
    const differences = await playStep(link, frames, step, startedAt);
    if (differences.length > 0) return differences;
  }
  return [];
}
