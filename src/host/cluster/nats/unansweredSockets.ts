import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';

const NEW_SOCKETS = 'net.client.socket';

/**
 * The NATS client never closes a socket on which no server has greeted it, such as one to a frozen server or to
 * the wrong port, and that would keep the process from ending. This notes the sockets that go to the port.
 */
export class UnansweredSockets {
  private sockets: Socket[] = [];

  constructor(private readonly port: number) {
    subscribe(NEW_SOCKETS, this.note);
  }

  stopWatching(): void {
    unsubscribe(NEW_SOCKETS, this.note);
  }

  destroy(): void {
    for (const socket of this.unanswered()) socket.destroy();
  }

  private unanswered(): Socket[] {
    return this.sockets.filter(({ destroyed, bytesRead }) => !destroyed && bytesRead === 0);
  }

  private readonly note = (news: unknown): void => {
    const { socket } = news as { socket: Socket };
    socket.once('connectionAttempt', (_: string, port: number) => {
      if (port === this.port) this.sockets = [...this.unanswered(), socket];
    });
  };
}
