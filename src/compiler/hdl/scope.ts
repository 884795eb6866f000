/** Everything that one module's body has declared so far. `lower.ts` turns it into a netlist. */
import { objectionTo } from './names.ts';
import type { Axis, Module, NamedConstant, Probe, StateMachine } from './netlist.ts';
import type { Node, Signal } from './node.ts';
import { HdlError, type Problem } from './problems.ts';
import { describeLocation, Site } from './site.ts';

export interface Assignment {
  readonly target: Signal;
  /** The lowest bit that it sets, if it sets only a slice. */
  readonly low?: number;
  readonly value: Node;
  readonly site: Site;
}

/** The first arm whose condition holds applies; a null condition always does. */
export interface Branch {
  readonly arms: { readonly condition: Node | null; readonly block: Block }[];
  /** No two conditions hold at once, so their order does not matter. */
  readonly exclusive?: boolean;
}

export type Block = (Assignment | Branch)[];

/** A port of this module or of an instance: its signals, least significant first. */
export interface Connection {
  readonly name: string;
  readonly direction: 'input' | 'output';
  readonly signals: readonly Signal[];
}

export interface InstanceRecord {
  readonly name: string;
  readonly module: Module;
  readonly connections: readonly Connection[];
  readonly clock: Node | undefined;
  readonly reset: Node | undefined;
  readonly site: Site;
}

export interface MemoryRecord {
  readonly name: string;
  readonly width: number;
  readonly depth: number;
  readonly contents: readonly bigint[];
  readonly blockRam: boolean;
  readonly listing?: readonly string[];
  readonly writes: { readonly enable: Node; readonly address: Node; readonly data: Node }[];
  readonly site: Site;
}

export type FeedRecord =
  | { readonly kind: 'position'; readonly axis: Axis; readonly count: number }
  | { readonly kind: 'element'; readonly bus: Node; readonly axis: Axis }
  | { readonly kind: 'neighbour'; readonly value: Node; readonly rows: number; readonly columns: number }
  | { readonly kind: 'child'; readonly side: 0 | 1; readonly result: number };

export interface LoopBodyRecord {
  readonly scope: Scope;
  readonly results: readonly Node[];
}

export type GenerateRecord = {
  readonly name: string;
  readonly results: readonly Signal[];
  readonly site: Site;
} & (
  | { readonly form: 'grid'; readonly rows: number; readonly columns: number; readonly body: LoopBodyRecord }
  | {
      readonly form: 'tree';
      readonly leaves: number;
      readonly names: readonly string[];
      readonly leaf: LoopBodyRecord;
      readonly branch: LoopBodyRecord;
    }
);

export interface StateTableRecord {
  readonly register: Node;
  readonly states: readonly {
    readonly state: Node;
    readonly doc: string | undefined;
    readonly exits: readonly { readonly guard: Node | null; readonly taken: Node; readonly to: Node }[];
  }[];
}

/** Whether a sequencer's control bits come from one branch unit, or each from one that sees only what it must. */
export type Branching = 'together' | 'apart';

let current: Scope | undefined;

export class Scope {
  readonly ports: Connection[] = [];
  /** In the order in which they were declared or last assigned, which is their order in the Verilog. */
  readonly signals = new Set<Signal>();
  readonly instances: InstanceRecord[] = [];
  readonly memories: MemoryRecord[] = [];
  readonly stateMachines: StateMachine[] = [];
  readonly stateTables: StateTableRecord[] = [];
  readonly probes: Probe[] = [];
  readonly constants: NamedConstant[] = [];
  readonly assertions: { readonly fails: Node; readonly message: string }[] = [];
  readonly generates: GenerateRecord[] = [];
  /** In a loop's body: the signals that differ from copy to copy. */
  readonly feeds = new Map<Signal, FeedRecord>();
  readonly statements: Block = [];
  /** Signals whose assignment went wrong, which has been reported: that they lack a driver is no news. */
  readonly excused = new Set<Signal>();
  readonly #names = new Map<string, Site>();
  /** Those of the loops inside. Two loops may share a name, but in Verilog it would hide one of ours. */
  readonly #innerNames = new Map<string, Site>();
  #block: Block = this.statements;

  /** `path` is that of the module's first instance; `problems` is shared by the whole elaboration. */
  constructor(
    readonly path: string,
    readonly problems: Problem[],
    /** The compiler adds no port to a black box, so `clk` and `rst` are ordinary names there. */
    readonly isBlackBox: boolean = false,
    /** Only in a module whose state machines are microcoded. */
    readonly branching?: Branching,
    /** Only for a loop's body. */
    readonly outer?: Scope,
  ) {}

  /** For the body of a generate loop. */
  inner(name: string): Scope {
    return new Scope(`${this.path}.${name}`, this.problems, false, undefined, this);
  }

  /** `other` is this scope, or a loop's body inside it. */
  encloses(other: Scope | undefined): boolean {
    return other !== undefined && (other === this || this.encloses(other.outer));
  }

  /** Where a declaration goes: here, or in the loop whose body is running. */
  innermost(): Scope {
    return current !== undefined && this.encloses(current) ? current : this.whileOpen();
  }

  /** Runs a module's body, so that operators and assignments know where they are. */
  static enter<T>(scope: Scope, body: () => T): T {
    const outer = current;
    current = scope;
    try {
      return body();
    } finally {
      current = outer;
    }
  }

  /** This scope, unless its body has ended or another module's is running. */
  whileOpen(): this {
    if (current === this) return this;
    if (this.encloses(current)) {
      abandon({
        message: `a memory or a when() of ${this.path} is used inside a loop`,
        fix: 'use it before the loop, and read the result inside.',
      });
    }
    return abandon({
      message: `the builder or a memory of ${this.path} is used outside that module's body`,
      fix: 'use the m that this body was given, and only while the body runs.',
    });
  }

  add(statement: Assignment | Branch): void {
    this.#block.push(statement);
    this.#moveLast(statement);
  }

  #moveLast(statement: Assignment | Branch): void {
    if ('arms' in statement) {
      for (const { block } of statement.arms) block.forEach((inner) => this.#moveLast(inner));
    } else if (statement.target.role === 'wire' && this.signals.delete(statement.target)) {
      this.signals.add(statement.target);
    }
  }

  /** The statements that `body` makes. */
  record(body: () => void): Block {
    const outer = this.#block;
    const block: Block = [];
    this.#block = block;
    try {
      runNow(body);
    } finally {
      this.#block = outer;
    }
    return block;
  }

  /** False, with a report, if the name cannot be had. */
  claimName(name: string, site: Site): boolean {
    const isFree = this.isFree(name, site);
    if (!isFree) return false;
    this.#names.set(name, site);
    for (let { outer }: Pick<Scope, 'outer'> = this; outer !== undefined; outer = outer.outer) {
      outer.#innerNames.set(name, site);
    }
    return true;
  }

  /** The first of `<stem>1<suffix>`, `<stem>2<suffix>` and so on that nothing has claimed. */
  freshName(stem: string, suffix: string): string {
    for (let count = 1; ; count++) {
      const name = `${stem}${count}${suffix}`;
      if (!this.#claimant(name) && !this.#innerNames.has(name)) return name;
    }
  }

  #claimant(name: string): Site | undefined {
    return this.#names.get(name) ?? (this.outer && this.outer.#claimant(name));
  }

  /** Reports why not. */
  isFree(name: string, site: Site): boolean {
    const objection = objectionTo(name, this.isBlackBox);
    const earlier = this.#claimant(name) ?? this.#innerNames.get(name);
    if (objection !== null) {
      this.report({ signal: name, message: objection, fix: 'choose another name.', site });
    } else if (earlier !== undefined) {
      const message = `this name is already taken at ${describeLocation(earlier.location)}`;
      this.report({ signal: name, message, fix: 'rename one of the two.', site });
    }
    return objection === null && earlier === undefined;
  }

  report(complaint: Complaint): void {
    this.problems.push(problemOf(complaint, this.path));
  }
}

export interface Complaint {
  readonly signal?: string;
  readonly message: string;
  readonly fix: string;
  /** The caller, if missing. */
  readonly site?: Site;
}

function problemOf(
  { signal, message, fix, site = new Site('complaint') }: Complaint,
  scopePath: string,
): Problem {
  const path = [scopePath, signal].filter(Boolean).join('.');
  return { path, message, fix, source: site.culprit };
}

export function currentScope(): Scope | undefined {
  return current;
}

/** Inside a module the run goes on, to find more mistakes; outside one this throws. */
export function report(complaint: Complaint): void {
  if (current === undefined) throw new HdlError([problemOf(complaint, '')]);
  current.report(complaint);
}

/** Ends a module's body. The problem has been reported, and the parent goes on. */
export class Abandoned extends Error {}

/** For a mistake that leaves no sensible value to go on with, so that whatever followed would be noise. */
export function abandon(complaint: Complaint): never {
  report(complaint);
  throw new Abandoned();
}

/** Calls a function that describes hardware. It must be done when it returns. */
export function runNow<T>(body: () => T, site?: Site): T {
  if (typeof body !== 'function') {
    abandon({ message: 'a body must be a function', fix: 'write () => { ... } round its statements.', site });
  }
  const result = body();
  if (!(result instanceof Promise)) return result;
  // What comes after its first await fails too, and must not bring the process down.
  result.catch(() => undefined);
  return abandon({
    message: 'a body cannot be async',
    fix: 'await what it needs before defining the module.',
    site,
  });
}
