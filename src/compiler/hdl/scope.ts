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
  readonly writes: { readonly enable: Node; readonly address: Node; readonly data: Node }[];
  readonly site: Site;
}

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
  readonly #names = new Map<string, Site>();
  #block: Block = this.statements;

  /** `path` is that of the module's first instance; `problems` is shared by the whole elaboration. */
  constructor(
    readonly path: string,
    readonly problems: Problem[],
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
      body();
    } finally {
      this.#block = outer;
    }
    return block;
  }

  claimName(name: string, site: Site): void {
    const objection = objectionTo(name);
    const earlier = this.#names.get(name);
    if (objection !== null) {
      this.report({ signal: name, message: objection, fix: 'choose another name.', site });
    } else if (earlier !== undefined) {
      const message = `this name is already taken at ${describeLocation(earlier.location)}`;
      this.report({ signal: name, message, fix: 'rename one of the two.', site });
    } else {
      this.#names.set(name, site);
    }
  }

  report(complaint: Complaint): void {
    const problem = problemOf(complaint, this.path);
    const repeats = (other: Problem): boolean =>
      other.message === problem.message &&
      other.path === problem.path &&
      other.source?.line === problem.source?.line;
    if (!this.problems.some(repeats)) this.problems.push(problem);
  }
}

export interface Complaint {
  readonly signal?: string;
  readonly message: string;
  readonly fix: string;
  /** The caller, if missing. */
  readonly site?: Site;
}

function problemOf({ signal, message, fix, site = new Site() }: Complaint, scopePath: string): Problem {
  const path = [scopePath, signal].filter(Boolean).join('.');
  return { path, message, fix, source: site.location };
}

export function currentScope(): Scope | undefined {
  return current;
}

/** Inside a module the run goes on, to find more mistakes; outside one this throws. */
export function report(complaint: Complaint): void {
  if (current === undefined) throw new HdlError([problemOf(complaint, '')]);
  current.report(complaint);
}
