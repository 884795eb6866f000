/** Gives a core with a writable control store its design's microprogram, unless it holds that already. */
import type { Microcode } from '../../../machine/design/architectures/architecture.ts';
import type { Hello } from '../../../machine/protocol/codes.ts';
import { encodeLoads } from '../../../machine/protocol/microcode.ts';
import { ProtocolError } from '../../../machine/protocol/payloadReader.ts';
import { ask } from './greeting.ts';
import type { Link } from './link.ts';

/** The core must be idle, and the design's. Gives its hello as it now stands, or rejects with a `CoreFault`. */
export async function loadMicrocode(
  link: Link,
  hello: Hello,
  epoch: number,
  microcode?: Microcode,
): Promise<Hello> {
  if (microcode === undefined || microcode.id === hello.program) return hello;
  for (const payload of encodeLoads(microcode.program.words, hello.bufferBytes)) {
    await ask(link, { kind: 'load', epoch, payload }, ({ status }) => {
      if (status !== 'done') throw new ProtocolError(`the status "${status}" for a sound load`);
    });
  }
  return { ...hello, program: microcode.id };
}
