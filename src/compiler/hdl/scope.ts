/** Everything that one module's body has declared so far. `lower.ts` turns it into a netlist. */
import { objectionTo } from './names.ts';
import type { Module, Probe, StateMachine } from './netlist.ts';
import type { Node, Signal } from './node.ts';
import { HdlError, type Problem } from './problems.ts';
import { describeLocation, Site } from './site.ts';

export interface Assignment {
  readonly target: Signal;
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
  readonly probes: Probe[] = [];
  readonly statements: Block = [];
  /** Signals whose assignment went wrong, which has been reported: that they lack a driver is no news. */
  readonly excused = new Set<Signal>();
  readonly #names = new Map<string, Site>();
  #block: Block = this.statements;

  /** `path` is that of the module's first instance; `problems` is shared by the whole elaboration. */
  constructor(
    readonly path: string,
    readonly problems: Problem[],
    /** The compiler adds no port to a black box, so `clk` and `rst` are ordinary names there. */
    readonly isBlackBox: boolean = false,
    /** Only in a module whose state machines are microcoded. */
    readonly branching?: Branching,
  ) {}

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
    if (isFree) this.#names.set(name, site);
    return isFree;
  }

  /** Reports why not. */
  isFree(name: string, site: Site): boolean {
    const objection = objectionTo(name, this.isBlackBox);
    const earlier = this.#names.get(name);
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
export function runNow(body: () => unknown, site?: Site): void {
  if (typeof body !== 'function') {
    abandon({ message: 'a body must be a function', fix: 'write () => { ... } round its statements.', site });
  }
  const result = body();
  if (!(result instanceof Promise)) return;
  // What comes after its first await fails too, and must not bring the process down.
  result.catch(() => undefined);
  abandon({
    message: 'a body cannot be async',
    fix: 'await what it needs before defining the module.',
    site,
  });
}
