import { PROTOCOL_VERSION, type Hello } from '../../../machine/protocol/codes.ts';
import { decodeHello, type Reply } from '../../../machine/protocol/replies.ts';
import { encodeRequest, type Request } from '../../../machine/protocol/requests.ts';
import { ToolError } from '../../../platform/errors.ts';
import { CoreFault } from '../coreFault.ts';
import type { Link } from './link.ts';
import { ReplyStream, unaskedReply, undefinedOutputFault } from './replyStream.ts';

export const HELLO_TAG = 0;

/** One request to an idle core. `read` gives the answer, or throws a `ProtocolError`. */
export function ask<Answer>(
  link: Link,
  request: Omit<Request, 'tag'>,
  read: (reply: Reply) => Answer,
): Promise<Answer> {
  const { kind, epoch } = request;
  const replies = new ReplyStream(epoch);
  const deadline = link.now() + link.patience;
  const answer = new Promise<Answer>((resolve, reject) => {
    link.listen({
      received(bytes) {
        const fault = replies.read(bytes, (reply) => {
          if (reply.kind !== kind || reply.tag !== HELLO_TAG) throw unaskedReply(reply);
          resolve(read(reply));
        });
        if (fault) reject(fault);
      },
      tick() {
        if (link.now() < deadline) return;
        reject(new CoreFault('silent', `did not answer ${kind} within ${link.patience} ${link.timeUnit}`));
      },
      undefinedOutput: (port) => reject(undefinedOutputFault(port)),
      failed: reject,
    });
  });
  link.send(encodeRequest({ ...request, tag: HELLO_TAG }));
  link.expect(1, deadline);
  return answer.finally(() => link.expect(0));
}

/** Resets a core and asks what it is. */
export function greet(link: Link, epoch: number): Promise<Hello> {
  link.reset();
  return ask(link, { kind: 'hello', epoch }, decodeHello);
}

/** Refuses a core that was not built from the design whose hello is `expected`. */
export function checkHello(hello: Hello, expected: Hello): void {
  if (hello.protocol !== PROTOCOL_VERSION) {
    throw new ToolError(
      `The core speaks protocol ${hello.protocol}, and this host speaks ${PROTOCOL_VERSION}.`,
    );
  }
  if (hello.hash !== expected.hash) {
    throw new ToolError(
      `The core was built from another design: its hash is ${hello.hash}, and this design's is ${expected.hash}. ` +
        'Name the design that it was built from, or build it again.',
    );
  }
  for (const field of ['capabilities', 'cores', 'bufferBytes', 'maxDepth', 'counterBits'] as const) {
    const [said, meant] = [String(hello[field]), String(expected[field])];
    if (said !== meant)
      throw new CoreFault('garbage', `gives its ${field} as ${said}, not the design's ${meant}`);
  }
}
