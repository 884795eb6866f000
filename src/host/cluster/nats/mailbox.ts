/** One process's end of the bus: it signs what goes out, and lets in only what is well formed. */
import { randomBytes } from 'node:crypto';
import type { z } from 'zod';
import { printable } from '../../../platform/wording/printable.ts';
import { OVERFLOWED_TEXT } from '../../engine/sharing/subtree.ts';
import type { BusSetup } from './bus.ts';
import { clipped, CLUSTER_VERSION, envelopeSchema, MAX_MESSAGE_BYTES } from './messages.ts';

const MAX_REMEMBERED_WARNINGS = 1000;
const utf8 = new TextDecoder();

export interface Reader<Incoming> {
  readonly schema: z.ZodType<Incoming>;
  receive(from: string, message: Incoming): void;
  /** Only the envelope of such a message can be read. */
  otherVersion(envelope: z.infer<typeof envelopeSchema>): void;
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch {
    return undefined;
  }
}

export class Mailbox<Incoming, Outgoing extends object> {
  readonly id: string = randomBytes(8).toString('hex');
  private readonly warnings = new Set<string>();
  private isOpen = true;

  constructor(
    private readonly surroundings: BusSetup,
    private readonly reader: Reader<Incoming>,
  ) {}

  listen(subject: string): void {
    this.surroundings.bus.subscribe(subject, (bytes) => this.read(bytes));
  }

  send(subject: string, message: Outgoing): void {
    if (!this.isOpen) return;
    const text = JSON.stringify(
      { version: CLUSTER_VERSION, from: this.id, ...message },
      (_, value: unknown) => (Number.isNaN(value) ? OVERFLOWED_TEXT : value),
    );
    this.surroundings.bus.publish(subject, text);
  }

  /** For what would otherwise be said at every beat. */
  warnOnce(message: string): void {
    if (this.warnings.has(message)) return;
    if (this.warnings.size === MAX_REMEMBERED_WARNINGS) this.warnings.clear();
    this.warnings.add(message);
    this.surroundings.onWarning(message);
  }

  /** The value in the schema's shape, or else a warning. */
  validate<Value>(schema: z.ZodType<Value>, value: unknown): Value | undefined {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    const [{ path, message }] = parsed.error.issues;
    this.drop(printable(clipped(path.length > 0 ? `${path.join('.')}: ${message}` : message)));
    return undefined;
  }

  close(): void {
    this.isOpen = false;
  }

  private read(bytes: Uint8Array): void {
    if (!this.isOpen) return;
    if (bytes.length > MAX_MESSAGE_BYTES) return this.drop(`it has more than ${MAX_MESSAGE_BYTES} bytes`);
    const json = parseJson(bytes);
    if (json === undefined) return this.drop('it is not JSON');
    const envelope = this.validate(envelopeSchema, json);
    if (!envelope) return;
    if (envelope.version !== CLUSTER_VERSION) return this.reader.otherVersion(envelope);
    const message = this.validate(this.reader.schema, json);
    if (message) this.reader.receive(envelope.from, message);
  }

  private drop(cause: string): void {
    this.warnOnce(`Dropped a malformed cluster message: ${cause}.`);
  }
}
