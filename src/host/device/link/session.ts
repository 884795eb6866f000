/** The conversation with one core: tags, epochs, aborts, polls, and recovery when the core misbehaves. */
import type { Hello, RequestKind } from '../../../machine/protocol/codes.ts';
import { ProtocolError } from '../../../machine/protocol/payloadReader.ts';
import { decodeResult, type Reply } from '../../../machine/protocol/replies.ts';
import { bufferedSize, encodeRequest } from '../../../machine/protocol/requests.ts';
import { CoreFault } from '../coreFault.ts';
import { isLong, type Ticket } from '../ticket.ts';
import type { Link, LinkListener } from './link.ts';
import { ReplyStream, unaskedReply, undefinedOutputFault } from './replyStream.ts';

/** Tag 0 is left to hello and poll. */
const LAST_TAG = 255;
export const EPOCHS = 256;
/** Where the host cannot see the clock, it must allow for the slowest: that of a simulated board. */
const LEAST_CYCLES_PER_MS = 2;

/** A job that the core has been sent and has not answered. Times are the link's, and Infinity is never. */
interface Flight {
  readonly ticket: Ticket;
  readonly tag: number;
  readonly size: number;
  /** When it had no more jobs to wait for. */
  startedAt: number;
  abortedAt: number;
  /** When a poll first found it running. */
  seenRunningAt: number;
  plannedAbort: number;
  plannedReset: number;
}

export interface SessionOwner {
  /** There is room for more jobs. Those in `undone` were lost to a reset, and must be sent again. */
  freed(undone: readonly Ticket[]): void;
  failed(error: Error): void;
  /**
   * For a line that can lose bytes, where a fault says little about the core. Any fault then ends the session,
   * no job is blamed, and the owner gets those that were in flight, oldest first.
   */
  lostTrack?(fault: CoreFault, undone: readonly Ticket[]): void;
}

/** A planned reset happens once, though the job is then sent again. */
const alreadyReset = new WeakSet<Ticket>();

export class Session implements LinkListener {
  private readonly link: Link;
  private readonly hello: Hello;
  private readonly owner: SessionOwner;
  private replies: ReplyStream;
  private flights: Flight[] = [];
  private lastTag = 0;
  /** When the core last answered, or was given cause to. */
  private quietSince = 0;
  /** While a poll is unanswered: the jobs that were sent before it. */
  private polled: readonly Flight[] | null = null;
  /** A fault with no job to blame. It goes to the next job, so that it is never missed. */
  private idleFault: CoreFault | null = null;

  constructor(link: Link, hello: Hello, epoch: number, owner: SessionOwner) {
    this.link = link;
    this.hello = hello;
    this.owner = owner;
    this.replies = new ReplyStream(epoch);
    link.listen(this);
  }

  get jobs(): number {
    return this.flights.length;
  }

  get longJobs(): number {
    return this.flights.reduce((count, { ticket }) => count + Number(isLong(ticket.job)), 0);
  }

  hasRoomFor(payload: readonly number[]): boolean {
    return (
      this.flights.reduce((sum, { size }) => sum + size, bufferedSize(payload)) <= this.hello.bufferBytes
    );
  }

  submit(ticket: Ticket, payload: readonly number[]): void {
    if (this.idleFault) {
      ticket.reject(this.idleFault);
      this.idleFault = null;
      return this.owner.freed([]);
    }
    const now = this.link.now();
    const plans = this.link.timeUnit === 'cycles' ? ticket.options : {};
    const { abortAfterCycles = Infinity, resetAfterCycles = Infinity } = plans;
    const flight: Flight = {
      ticket,
      tag: this.nextTag(),
      size: bufferedSize(payload),
      startedAt: Infinity,
      abortedAt: Infinity,
      seenRunningAt: Infinity,
      plannedAbort: now + abortAfterCycles,
      plannedReset: alreadyReset.has(ticket) ? Infinity : now + resetAfterCycles,
    };
    if (this.flights.push(flight) === 1) this.quietSince = now;
    ticket.onAbort = () => this.abort(flight);
    this.send(ticket.job.kind, flight.tag, payload);
    this.update();
  }

  abandon(error: Error): void {
    for (const ticket of this.dropFlights()) ticket.reject(error);
    this.update();
  }

  received(bytes: Uint8Array): void {
    const fault = this.replies.read(bytes, (reply) => {
      this.quietSince = this.link.now();
      if (reply.kind === 'poll') this.takePollReply(reply);
      else this.takeResult(reply);
    });
    if (fault) this.recover(fault);
    else this.update();
  }

  tick(): void {
    const now = this.link.now();
    for (const flight of this.flights) {
      if (now >= flight.plannedReset) return this.resetAsPlanned(flight);
      if (now >= flight.plannedAbort) this.abortAsPlanned(flight);
      const fault = this.overrun(flight, now);
      if (fault) return this.recover(fault, flight);
    }
    const { patience, timeUnit } = this.link;
    if (now - this.quietSince < patience) return;
    if (this.polled) {
      this.recover(new CoreFault('silent', `hung: it did not answer a poll within ${patience} ${timeUnit}`));
    } else if (this.flights.length > 0) {
      this.poll();
    }
  }

  undefinedOutput(port: string): void {
    this.recover(undefinedOutputFault(port));
  }

  failed(error: Error): void {
    this.owner.failed(error);
  }

  private send(kind: RequestKind, tag: number, payload?: readonly number[]): void {
    this.link.send(encodeRequest({ kind, tag, epoch: this.replies.epoch, payload }));
  }

  private nextTag(): number {
    do this.lastTag = (this.lastTag % LAST_TAG) + 1;
    while (this.flightTagged(this.lastTag));
    return this.lastTag;
  }

  private flightTagged(tag: number): Flight | undefined {
    return this.flights.find((flight) => flight.tag === tag);
  }

  /** Starts the clocks of the jobs whose turn has come, and tells the link what is owed. */
  private update(): void {
    let alarm = Infinity;
    this.flights.forEach((flight, place) => {
      if (place < this.hello.cores) flight.startedAt = Math.min(flight.startedAt, this.link.now());
      alarm = Math.min(alarm, flight.plannedAbort, flight.plannedReset);
    });
    this.link.expect(this.flights.length + (this.polled ? 1 : 0), alarm);
  }

  private takeResult(reply: Reply): void {
    const flight = this.flightTagged(reply.tag);
    if (!flight || flight.ticket.job.kind !== reply.kind) throw unaskedReply(reply);
    this.checkTurn(flight);
    const { ticket } = flight;
    if (reply.status === 'aborted' && !ticket.aborted)
      throw new ProtocolError('the status "aborted" unasked');
    const result = decodeResult(ticket.job.kind, reply);
    const { cycleBudget = Infinity } = ticket.options;
    if ((result.cycles ?? 0) > cycleBudget) ticket.reject(budgetFault(cycleBudget));
    else ticket.resolve(result);
    this.flights.splice(this.flights.indexOf(flight), 1);
    this.owner.freed([]);
  }

  private poll(): void {
    this.polled = [...this.flights];
    this.quietSince = this.link.now();
    this.send('poll', 0);
    this.update();
  }

  private takePollReply(reply: Reply): void {
    const { polled } = this;
    // A core that was not reset may still owe a poll of an earlier epoch, and answers it in this one.
    if (!polled && this.owner.lostTrack) return;
    if (!polled) throw unaskedReply(reply);
    this.polled = null;
    if (reply.status === 'running') {
      const flight = this.flightTagged(reply.tag);
      if (!flight || !isLong(flight.ticket.job))
        throw new ProtocolError(`word of a search with the unused tag ${reply.tag}`);
      this.checkTurn(flight);
      if (this.link.timeUnit === 'ms') this.checkBudgetByTime(flight);
    } else if (polled.some((flight) => this.flights.includes(flight))) {
      throw new CoreFault('dropped', 'went idle without answering the request');
    }
  }

  /** One core takes its jobs in order. A busy one never goes idle, so nothing else would show that it missed one. */
  private checkTurn(flight: Flight): void {
    if (!this.owner.lostTrack || this.hello.cores > 1 || flight === this.flights[0]) return;
    throw new CoreFault('dropped', 'went on to a later request without answering this one');
  }

  private checkBudgetByTime(flight: Flight): void {
    const now = this.link.now();
    const { cycleBudget = Infinity } = flight.ticket.options;
    flight.seenRunningAt = Math.min(flight.seenRunningAt, now);
    if ((now - flight.seenRunningAt) * LEAST_CYCLES_PER_MS <= cycleBudget) return;
    const fault = budgetFault(cycleBudget);
    flight.ticket.reject(fault);
    throw fault;
  }

  private abort(flight: Flight): void {
    flight.abortedAt = this.link.now();
    this.send('abort', flight.tag);
    // The core answers a queued job in its turn, which a search that goes on may put off for ever.
    const ahead = this.flights.slice(0, this.flights.indexOf(flight));
    const goingOn = ahead.filter(({ ticket }) => isLong(ticket.job) && !ticket.aborted);
    if (goingOn.length >= this.hello.cores) flight.ticket.withdraw();
  }

  private abortAsPlanned(flight: Flight): void {
    flight.plannedAbort = Infinity;
    flight.ticket.abort();
    this.update();
  }

  private resetAsPlanned(flight: Flight): void {
    alreadyReset.add(flight.ticket);
    this.restart();
  }

  private overrun({ ticket, startedAt, abortedAt }: Flight, now: number): CoreFault | null {
    const { patience, timeUnit } = this.link;
    const { cycleBudget = Infinity } = ticket.options;
    // The link's clock also counts the request and the reply, which the budget does not.
    if (timeUnit === 'cycles' && now - startedAt > cycleBudget + patience) return budgetFault(cycleBudget);
    if (now - Math.max(startedAt, abortedAt) <= patience) return null;
    return new CoreFault('overrun', `did not stop within ${patience} ${timeUnit} of an abort`);
  }

  /** Fails one job, by default the oldest, and starts the core afresh for the others. */
  private recover(fault: CoreFault, culprit: Flight | undefined = this.flights.at(0)): void {
    if (this.owner.lostTrack) return this.owner.lostTrack(fault, this.dropFlights());
    if (culprit) culprit.ticket.reject(fault);
    else this.idleFault ??= fault;
    this.restart();
  }

  private dropFlights(): Ticket[] {
    this.polled = null;
    return this.flights.splice(0).map(({ ticket }) => ticket);
  }

  private restart(): void {
    const undone = this.dropFlights();
    this.replies = new ReplyStream((this.replies.epoch + 1) % EPOCHS);
    this.link.reset();
    this.update();
    this.owner.freed(undone);
  }
}

function budgetFault(cycleBudget: number): CoreFault {
  return new CoreFault('overrun', `did not finish within its budget of ${cycleBudget} cycles`);
}
