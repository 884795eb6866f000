/**
 * Gets in step with a core in an unknown state. A new epoch stops its searches, and hello waits its turn, so
 * once that is answered the core's buffer is empty and nothing older is on the line.
 */
import type { Microcode } from '../../../machine/design/architectures/architecture.ts';
import { type Hello, REPLY_BIT, REQUEST_CODES } from '../../../machine/protocol/codes.ts';
import { FrameReader } from '../../../machine/protocol/frames.ts';
import { ProtocolError } from '../../../machine/protocol/payloadReader.ts';
import { decodeHello, decodeReply } from '../../../machine/protocol/replies.ts';
import { encodeRequest } from '../../../machine/protocol/requests.ts';
import { ToolError } from '../../../platform/errors.ts';
import { CoreFault } from '../coreFault.ts';
import { HELLO_TAG } from '../link/greeting.ts';
import { loadMicrocode } from '../link/microcode.ts';
import { EPOCHS } from '../link/session.ts';
import type { LineLink } from './lineLink.ts';

const TRIES = 6;

/** What came in place of an answer to hello. */
export type Heard = 'nothing' | 'noise' | 'echo';

export type Greeting = { readonly hello: Hello; readonly epoch: number } | { readonly heard: Heard };

function helloIn(body: Uint8Array, epoch: number): Hello | null {
  if (body[0] !== (REQUEST_CODES.hello | REPLY_BIT)) return null;
  const reply = decodeReply(body);
  return reply.tag === HELLO_TAG && reply.epoch === epoch ? decodeHello(reply) : null;
}

/** Damaged frames and other replies are what is left of earlier work, so they are passed over. */
function askOnce(link: LineLink, epoch: number): Promise<Greeting> {
  const frames = new FrameReader();
  const deadline = link.now() + link.patience;
  let heard: Heard = 'nothing';
  return new Promise<Greeting>((resolve, reject) => {
    const take = (body: Uint8Array): void => {
      if (body[0] === REQUEST_CODES.hello) heard = 'echo';
      try {
        const hello = helloIn(body, epoch);
        if (hello) resolve({ hello, epoch });
      } catch (error) {
        if (!(error instanceof ProtocolError)) throw error;
        reject(new ToolError(`The board answered hello with ${error.message}.`));
      }
    };
    link.listen({
      received(bytes) {
        if (heard === 'nothing') heard = 'noise';
        for (const frame of frames.push(bytes)) if ('body' in frame) take(frame.body);
      },
      tick() {
        if (link.now() >= deadline) resolve({ heard });
      },
      undefinedOutput: () => undefined,
      failed: reject,
    });
    link.send(encodeRequest({ kind: 'hello', tag: HELLO_TAG, epoch }));
    link.expect(1);
  }).finally(() => link.expect(0));
}

/** A load that the line damages is no answer, and the next try starts it again. */
async function withMicrocode(
  link: LineLink,
  hello: Hello,
  epoch: number,
  microcode?: Microcode,
): Promise<Greeting> {
  try {
    return { hello: await loadMicrocode(link, hello, epoch, microcode), epoch };
  } catch (error) {
    if (error instanceof CoreFault) return { heard: 'noise' };
    throw error;
  }
}

/** Tries the epochs after `lastEpoch` in turn, and waits longer each time. `check` throws for the wrong core. */
export async function synchronise(
  link: LineLink,
  lastEpoch: number,
  microcode: Microcode | undefined,
  check: (hello: Hello) => void,
): Promise<Greeting> {
  let heard: Heard = 'nothing';
  for (let attempt = 1; attempt <= TRIES; attempt++) {
    let greeting = await askOnce(link, (lastEpoch + attempt) % EPOCHS);
    if ('hello' in greeting) {
      check(greeting.hello);
      greeting = await withMicrocode(link, greeting.hello, greeting.epoch, microcode);
    }
    if ('hello' in greeting) return greeting;
    if (greeting.heard !== 'nothing') heard = greeting.heard;
    link.waitLonger();
  }
  return { heard };
}
