import { FrameReader } from '../../../machine/protocol/frames.ts';
import { ProtocolError } from '../../../machine/protocol/payloadReader.ts';
import { decodeReply, type Reply } from '../../../machine/protocol/replies.ts';
import { CoreFault } from '../coreFault.ts';

/** The replies of one epoch, from the bytes of a link. */
export class ReplyStream {
  readonly epoch: number;
  private readonly frames = new FrameReader();

  constructor(epoch: number) {
    this.epoch = epoch;
  }

  /** Hands over each reply. Stops at the first fault, whether found here or thrown by `handle`, and returns it. */
  read(bytes: Uint8Array, handle: (reply: Reply) => void): CoreFault | null {
    try {
      for (const frame of this.frames.push(bytes)) {
        if ('damage' in frame) throw new ProtocolError(`a frame with ${frame.damage}`);
        const reply = decodeReply(frame.body);
        if (reply.epoch === this.epoch) handle(reply);
      }
      return null;
    } catch (error) {
      if (error instanceof ProtocolError) return new CoreFault('garbage', `sent ${error.message}`);
      if (error instanceof CoreFault) return error;
      throw error;
    }
  }
}

export function unaskedReply({ kind, tag }: Reply): ProtocolError {
  return new ProtocolError(`a reply that no request asked for (${kind ?? 'unknown kind'}, tag ${tag})`);
}

export function undefinedOutputFault(port: string): CoreFault {
  return new CoreFault('undefined', `drives X or Z on ${port} after reset`);
}
