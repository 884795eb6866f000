/** The bus on a real NATS server. It reconnects for as long as it is open. */
import { setTimeout as sleep } from 'node:timers/promises';
import {
  AuthorizationError,
  connect,
  type NatsConnection,
  type NodeConnectionOptions,
  PermissionViolationError,
  TimeoutError,
} from '@nats-io/transport-node';
import { ToolError } from '../../../platform/errors.ts';
import { printable } from '../../../platform/wording/printable.ts';
import { parseAddress } from './address.ts';
import type { Bus } from './bus.ts';
import { authenticatorsOf, tlsOf } from './credentials.ts';
import type { NatsSettings } from './settings.ts';
import { UnansweredSockets } from './unansweredSockets.ts';

/** A server that is not listening yet is tried for so long. */
const STARTING_MS = 2000;
const GREETING_MS = 3000;
const RETRY_MS = 100;
const FLUSH_MS = 500;
/** Two pings with no answer end a connection whose other end has vanished. */
const PING_MS = 5000;

export interface Connection extends Bus {
  /** Resolves if the server shuts us out for good. */
  readonly failed: Promise<ToolError>;
  /** Sends what is still unsent, if the server takes it soon. */
  close(): Promise<void>;
}

function isRefused(error: unknown): boolean {
  return error instanceof Error && error.message === 'connection refused';
}

function causeOf(error: unknown): string {
  if (isRefused(error)) return 'nothing listens there. Start nats-server, or check the URL';
  if (error instanceof AuthorizationError) return 'it wants other credentials';
  if (error instanceof PermissionViolationError)
    return 'this user must be allowed to publish and subscribe to "cassius.>"';
  if (!(error instanceof Error)) return 'it closed the connection';
  const { message, code = '', reason = message } = error as Error & { code?: string; reason?: string };
  if (/CERT|VERIFY|SSL|TLS/.test(code))
    return `TLS failed (${printable(reason)}). Check --nats-ca, --nats-cert and --nats-key`;
  if (message.includes("not support 'tls'")) return 'it does not offer TLS';
  return code === 'ENOTFOUND' ? 'there is no such host' : printable(message);
}

function failureAt(place: string, error: unknown): ToolError {
  return new ToolError(`Cannot use the NATS server at ${place}: ${causeOf(error)}.`);
}

class NatsBus implements Connection {
  readonly failed: Promise<ToolError>;
  isUp = true;
  private closing?: Promise<void>;

  constructor(
    readonly place: string,
    private readonly nats: NatsConnection,
    private readonly sockets: UnansweredSockets,
    private readonly onWarning: (message: string) => void,
  ) {
    this.failed = new Promise((resolve) => {
      const fail = (error: unknown): void => {
        if (!this.closing) resolve(failureAt(place, error));
      };
      void this.follow(fail);
      void nats.closed().then(fail);
    });
  }

  publish(subject: string, text: string): void {
    if (!this.isUp || this.nats.isClosed()) return;
    try {
      this.nats.publish(subject, text);
    } catch (error) {
      this.onWarning(`Cannot send a message to ${this.place}: ${causeOf(error)}.`);
    }
  }

  subscribe(subject: string, receive: (bytes: Uint8Array) => void): void {
    // A subscription's error is also a status of the connection.
    this.nats.subscribe(subject, { callback: (error, message) => void (error ?? receive(message.data)) });
  }

  private async flush(): Promise<void> {
    if (!this.isUp || this.nats.isClosed()) return;
    await Promise.race([this.nats.flush().catch(() => undefined), sleep(FLUSH_MS, null, { ref: false })]);
  }

  close(): Promise<void> {
    return (this.closing ??= this.flush().then(async () => {
      await this.nats.close();
      this.sockets.stopWatching();
      if (!this.isUp) this.sockets.destroy();
    }));
  }

  private async follow(fail: (error: unknown) => void): Promise<void> {
    for await (const status of this.nats.status()) {
      if (status.type === 'error' && status.error instanceof PermissionViolationError) fail(status.error);
      if (status.type === 'reconnect') this.isUp = true;
      if (status.type !== 'disconnect' || !this.isUp) continue;
      this.isUp = false;
      if (!this.closing) this.onWarning(`Lost the NATS server at ${this.place}; reconnecting.`);
    }
  }
}

async function connectPatiently(options: NodeConnectionOptions): Promise<NatsConnection> {
  const deadline = performance.now() + STARTING_MS;
  for (;;) {
    try {
      return await connect(options);
    } catch (error) {
      if (!isRefused(error) || performance.now() > deadline) throw error;
      await sleep(RETRY_MS);
    }
  }
}

/** @throws InputError for bad settings, and ToolError if the server cannot be reached or refuses us. */
export async function openConnection(
  settings: NatsSettings,
  onWarning: (message: string) => void,
): Promise<Connection> {
  const address = parseAddress(settings.url);
  const options: NodeConnectionOptions = {
    servers: `${address.host}:${address.port}`,
    name: 'cassius',
    authenticator: authenticatorsOf(settings, address),
    tls: tlsOf(settings, address),
    timeout: GREETING_MS,
    maxReconnectAttempts: -1,
    reconnectTimeWait: RETRY_MS,
    reconnectJitterTLS: RETRY_MS,
    pingInterval: PING_MS,
    noAsyncTraces: true,
  };
  const sockets = new UnansweredSockets(address.port);
  try {
    return new NatsBus(address.place, await connectPatiently(options), sockets, onWarning);
  } catch (error) {
    sockets.stopWatching();
    if (!(error instanceof TimeoutError)) throw failureAt(address.place, error);
    sockets.destroy();
    // In TLS 1.3 a server judges our certificate after the handshake, and the client shows that only as silence.
    const doubt = options.tls ? ', or it wants another client certificate (--nats-cert, --nats-key)' : '';
    throw failureAt(address.place, new Error(`it does not answer${doubt}`));
  }
}
