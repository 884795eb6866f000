/** The workers that a coordinator knows, their credits, and the choice among them. */
import type { DeviceKind, Offer, Room, WorkKind } from './messages.ts';
import type { Task } from './task.ts';

/** After a second of silence a worker gets no more tasks, and others are asked for those it has. */
export const SILENT_BEATS = 5;
/** After four it is forgotten. This is also how long a server or a last worker may take to restart. */
export const GONE_BEATS = 20;
/** Keys that agree in these bits share a memory, which bounds it. */
const KEY_MASK = 0xffff;

export interface WorkerSummary {
  /** Its machine and its process. */
  readonly name: string;
  readonly device: DeviceKind;
  /** Jobs and subtrees whose answer was taken from it. */
  readonly answers: number;
}

export class Member {
  readonly summary: WorkerSummary & { answers: number };
  readonly tasks = new Map<number, Task>();
  readonly load: Record<WorkKind, number> = { job: 0, subtree: 0 };
  room: Room;
  silentBeats = 0;

  constructor(
    readonly id: string,
    offer: Offer,
    summary: Member['summary'],
  ) {
    this.room = offer.room;
    this.summary = summary;
  }

  get isSilent(): boolean {
    return this.silentBeats >= SILENT_BEATS;
  }

  hasCredit(kind: WorkKind): boolean {
    return !this.isSilent && this.load[kind] < this.room[kind];
  }
}

export class Roster {
  readonly members = new Map<string, Member>();
  private readonly summaries = new Map<string, Member['summary']>();
  /** The next subtree mostly lies beside or below the one that this worker has just given up. */
  lastFreed = '';
  private readonly lastByKey = new Map<number, string>();

  admit(id: string, offer: Offer): Member {
    const summary = this.summaries.get(id) ?? { name: offer.name, device: offer.device, answers: 0 };
    const member = new Member(id, offer, summary);
    this.summaries.set(id, summary);
    this.members.set(id, member);
    return member;
  }

  remove({ id, summary }: Member): void {
    this.members.delete(id);
    if (summary.answers === 0) this.summaries.delete(id);
  }

  /** Those present, and those that answered something before they left. */
  workers(): WorkerSummary[] {
    return [...this.summaries.values()].map((summary) => ({ ...summary }));
  }

  room(kind: WorkKind): number {
    let sum = 0;
    for (const member of this.members.values()) if (!member.isSilent) sum += member.room[kind];
    return sum;
  }

  /** Among the workers with credit: the one that last had this key, the one last freed, or the least busy. */
  choose(kind: WorkKind, key?: number): Member | undefined {
    if (key === undefined) return this.leastBusy(kind);
    const last = this.members.get(this.lastByKey.get(key & KEY_MASK) ?? '');
    const chosen =
      [last, this.members.get(this.lastFreed)].find((member) => member?.hasCredit(kind)) ??
      this.leastBusy(kind);
    if (chosen) this.lastByKey.set(key & KEY_MASK, chosen.id);
    return chosen;
  }

  private leastBusy(kind: WorkKind): Member | undefined {
    const share = ({ load, room }: Member): number => load[kind] / room[kind];
    let best: Member | undefined;
    for (const member of this.members.values()) {
      if (member.hasCredit(kind) && (!best || share(member) < share(best))) best = member;
    }
    return best;
  }
}
