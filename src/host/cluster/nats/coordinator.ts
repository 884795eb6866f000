/** The side that has work. It calls the roll at every beat, and gives tasks to the workers that offer room. */
import { ToolError } from '../../../platform/errors.ts';
import { CoreFault } from '../../device/coreFault.ts';
import { every } from '../../engine/clock.ts';
import { BEAT_MS, type BusSetup } from './bus.ts';
import { isChosen } from './deviceChoice.ts';
import { Outbox } from './entries.ts';
import { Ledger } from './ledger.ts';
import { Mailbox } from './mailbox.ts';
import {
  type Build,
  buildProblem,
  softwareProblem,
  type Offer,
  SUBJECTS,
  type ToCoordinator,
  toCoordinatorSchema,
  type ToWorker,
  versionProblem,
  type WorkKind,
} from './messages.ts';
import { GONE_BEATS, type Member, Roster, SILENT_BEATS } from './roster.ts';
import { type Request, Task } from './task.ts';

const MAX_EXCUSES = 3;

type Answer = Extract<ToCoordinator, { type: 'result' | 'fault' }>;

function errorOf(
  { summary: { name } }: Member<Task>,
  { reason, symptom }: Answer & { type: 'fault' },
): Error {
  if (symptom) return new CoreFault(symptom, `${reason.replace(/^The core |\.$/g, '')} (worker ${name})`);
  return new ToolError(`Worker ${name} could not do a task: ${reason}`);
}

export class Coordinator {
  readonly roster = new Roster<Task>();
  private readonly mailbox: Mailbox<ToCoordinator, ToWorker>;
  private readonly ledger = new Ledger(this.roster, (member, message) => this.send(member, message));
  private readonly stopBeating: () => void;
  /** Why workers that were heard of are not at work, for when none is. */
  private readonly excuses = new Set<string>();
  private readonly outboxes = new WeakMap<Member<Task>, Outbox>();
  private lonelyBeats = 0;
  private failure: Error | null = null;

  /** `device` chooses among the workers. `onEntries` sees the table entries that they pass to each other. */
  constructor(
    private readonly surroundings: BusSetup,
    private readonly build: Build,
    private readonly device: string,
    private readonly onEntries?: (batch: string) => void,
  ) {
    this.mailbox = new Mailbox(surroundings, {
      schema: toCoordinatorSchema,
      receive: (from, message) => this.receive(from, message),
      otherVersion: ({ from, version }) => this.refuse(from, versionProblem(version)),
    });
    this.mailbox.listen(SUBJECTS.coordinator(this.mailbox.id));
    this.stopBeating = every(surroundings.clock, BEAT_MS, () => this.beat());
    this.callRoll();
  }

  /** Resolves on the first beat with a worker, by when the others have answered too. */
  gather(milliseconds: number): Promise<void> {
    let beatsLeft = milliseconds / BEAT_MS;
    return new Promise((resolve, reject) => {
      const stop = every(this.surroundings.clock, BEAT_MS, () => {
        const hasWorker = this.roster.members.size > 0;
        if (!hasWorker && !this.failure && --beatsLeft > 0) return;
        stop();
        if (hasWorker) resolve();
        else reject(this.failure ?? this.absence());
      });
    });
  }

  spare(kind: WorkKind): number {
    return this.ledger.spare(kind);
  }

  /** Returns what cancels the request, after which it is neither resolved nor rejected. */
  submit<Result>(request: Request<Result>): () => void {
    const task = new Task(request);
    if (this.failure) request.reject(this.failure);
    else this.ledger.add(task);
    this.ledger.dispatch();
    return () => {
      this.ledger.settle(task);
      // One cut-off cancels many tasks, and those that still wait must not be sent meanwhile.
      queueMicrotask(() => this.ledger.dispatch());
    };
  }

  /** Tells the workers to drop its work, and hears no more. Open requests stay open. */
  leave(): void {
    this.stopBeating();
    this.mailbox.send(SUBJECTS.allWorkers, { type: 'goodbye' });
    this.mailbox.close();
  }

  /** Rejects every request, now and later. */
  close(reason: Error): void {
    this.failure ??= reason;
    this.leave();
    this.ledger.rejectAll(this.failure);
  }

  /** Table entries wait until the worker has new moves to search, or one to search again. */
  private send(member: Member<Task>, message: ToWorker): void {
    const isRepayment = message.type === 'instruction' && message.instruction.kind === 'repay';
    if (isRepayment || message.type === 'subtree') this.outboxes.get(member)?.flush();
    this.mailbox.send(SUBJECTS.worker(member.id), message);
  }

  private spread(from: Member<Task>, batch: string): void {
    this.onEntries?.(batch);
    for (const member of this.roster.members.values()) {
      if (member === from || member.isSilent) continue;
      const outbox =
        this.outboxes.get(member) ?? new Outbox((batches) => this.send(member, { type: 'entries', batches }));
      this.outboxes.set(member, outbox);
      outbox.add(batch);
    }
  }

  private callRoll(): void {
    const { protocol, hash, program } = this.build;
    this.mailbox.send(SUBJECTS.allWorkers, { type: 'call', protocol, hash, program });
  }

  /** The check mends any loss on the way: of a task, of its answer, or of its cancelling. */
  private beat(): void {
    this.callRoll();
    for (const member of this.roster.members.values()) {
      this.send(member, { type: 'check', ids: [...member.tasks.keys()] });
      member.silentBeats++;
      if (member.silentBeats === SILENT_BEATS) this.doubt(member);
      if (member.silentBeats === GONE_BEATS) this.dismiss(member);
    }
    if (++this.lonelyBeats >= GONE_BEATS) this.ledger.rejectAll(this.absence());
    this.ledger.dispatch();
  }

  private doubt(member: Member<Task>): void {
    const { bus, onWarning } = this.surroundings;
    if (bus.isUp && member.tasks.size > 0)
      onWarning(`Worker ${member.summary.name} has fallen silent; its work goes to any other.`);
    this.ledger.askOthers(member);
  }

  private dismiss(member: Member<Task>, failure?: string): void {
    this.roster.remove(member);
    this.ledger.reclaim(member);
    if (failure === undefined) return;
    this.mailbox.warnOnce(
      this.excuse(`Worker ${member.summary.name} left, as its device failed: ${failure}`),
    );
  }

  private receive(from: string, message: ToCoordinator): void {
    const member = this.roster.members.get(from) ?? (message.type === 'offer' && this.admit(from, message));
    if (!member) return;
    member.silentBeats = this.lonelyBeats = 0;
    if (message.type === 'offer') member.room = message.room;
    else if (message.type === 'missing') this.ledger.resend(member, message.ids);
    else if (message.type === 'goodbye') this.dismiss(member, message.failure);
    else if (message.type === 'report')
      member.tasks.get(message.id)?.hear(member, message.id, message.report);
    else if (message.type === 'entries') for (const batch of message.batches) this.spread(member, batch);
    else this.takeAnswer(member, message);
    this.ledger.dispatch();
  }

  private admit(id: string, offer: Offer): Member<Task> | undefined {
    const problem = buildProblem(offer, this.build) ?? softwareProblem(offer.software, this.build.software);
    if (problem) this.refuse(offer.name, problem);
    else if (isChosen(offer.device, this.device)) return this.roster.admit(id, offer);
    else this.excuse(`Worker ${offer.name} is not used: its device is ${offer.device}, not ${this.device}.`);
    return undefined;
  }

  /** An answer that is late, or comes twice, finds no task under its id. */
  private takeAnswer(member: Member<Task>, answer: Answer): void {
    const task = member.tasks.get(answer.id);
    if (!task) return;
    const { request } = task;
    const result = answer.type === 'result' && this.mailbox.validate(request.resultSchema, answer.result);
    if (result === undefined) return;
    task.takeBack(answer.id);
    this.ledger.settle(task);
    member.summary.answers++;
    if (answer.type === 'fault') request.reject(errorOf(member, answer));
    else request.resolve(result);
  }

  private refuse(name: string, problem: string): void {
    this.mailbox.warnOnce(this.excuse(`Worker ${name} is refused: ${problem}.`));
  }

  private excuse(sentence: string): string {
    this.excuses.add(sentence);
    if (this.excuses.size > MAX_EXCUSES) this.excuses.delete([...this.excuses][0]);
    return sentence;
  }

  private absence(): ToolError {
    const { isUp, place } = this.surroundings.bus;
    if (!isUp) return new ToolError(`The NATS server at ${place} has gone, and has not come back.`);
    const advice = `No worker is at hand on ${place}. Start one with: cassius worker --nats ${place}`;
    return new ToolError([advice, ...this.excuses].join('\n'));
  }
}
