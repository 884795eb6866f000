/** From a module's definition to a checked netlist: run the body, lower it, look for loops, merge twins. */
import { ModuleBuilder } from './builder.ts';
import { declarePort } from './declare.ts';
import { checkLoops, isLoop, type Feedthrough } from './loops.ts';
import { lower } from './lower.ts';
import { checkDefinition, type ModuleDefinition } from './module.ts';
import type { Module, Netlist } from './netlist.ts';
import { HdlError, type Problem } from './problems.ts';
import { abandon, Abandoned, runNow, Scope, type Branching } from './scope.ts';
import type { Value } from './shape.ts';
import { Site } from './site.ts';
import { unroll } from './unroll.ts';

function declarePorts(scope: Scope, definition: ModuleDefinition): Record<string, Value> {
  const { inputs, outputs, portDocs, site } = definition;
  const io: Record<string, Value> = {};
  for (const side of ['input', 'output'] as const) {
    for (const [name, shape] of Object.entries(side === 'input' ? inputs : outputs)) {
      io[name] = declarePort(scope, { name, shape, side, doc: portDocs?.[name], site }, scope.ports);
    }
  }
  // So that `io.out = x`, written for `io.out.set(x)`, fails on its own line.
  return Object.freeze(io);
}

/** What a module is, apart from its name and its place in the source. */
function contentOf(module: Module): string {
  return JSON.stringify({ ...module, name: '' }, (key, value: unknown) => {
    // An instance's port or a parameter may be called `source` too.
    if (key === 'source' && value instanceof Object && 'file' in value) return undefined;
    return typeof value === 'bigint' ? value.toString() : value;
  });
}

/** JavaScript's own complaints about a body, as after a misspelt port, are reported like the DSL's. */
function reportThrown(scope: Scope, error: unknown): void {
  if (error instanceof Abandoned) return;
  if (!(error instanceof TypeError || error instanceof ReferenceError)) throw error;
  scope.report({
    message: `the body threw a ${error.name}: ${error.message}`,
    fix: 'check the names on this line, and assign with set(); tsc finds most such mistakes.',
    site: new Site(error),
  });
}

class Elaboration {
  readonly problems: Problem[] = [];
  readonly modules: Module[] = [];
  readonly #byName = new Map<string, Module[]>();
  readonly #contents = new Map<Module, string>();
  readonly #byDefinition = new Map<ModuleDefinition, Module>();
  readonly #underWay = new Set<ModuleDefinition>();
  readonly #feedthrough = new Map<string, Feedthrough>();

  constructor(private readonly branching: Branching) {}

  /** A sequencer leads from every condition to every exit's action, which may close a loop that wires would not. */
  get mayHaveFalseLoop(): boolean {
    return this.problems.some(isLoop) && [...this.#byDefinition.keys()].some((each) => each.isMicrocoded);
  }

  moduleFor(definition: ModuleDefinition, path: string): Module {
    if (this.#underWay.has(definition)) {
      const fix = 'make it a function of a size that shrinks.';
      abandon({ message: `${definition.name} contains itself`, fix });
    }
    const module = this.#byDefinition.get(definition) ?? this.#build(definition, path);
    this.#byDefinition.set(definition, module);
    return module;
  }

  #build(definition: ModuleDefinition, path: string): Module {
    const branching = definition.isMicrocoded ? this.branching : undefined;
    const scope = new Scope(path, this.problems, definition.blackBox !== undefined, branching);
    this.#underWay.add(definition);
    try {
      Scope.enter(scope, () => {
        const m = new ModuleBuilder(scope, definition.site, (child, at) => this.moduleFor(child, at));
        const io = declarePorts(scope, definition);
        runNow(() => definition.body(m, io), definition.site);
      });
    } catch (error) {
      reportThrown(scope, error);
      return this.#standIn(definition, path);
    } finally {
      this.#underWay.delete(definition);
    }
    if (definition.isMicrocoded && scope.stateMachines.length === 0) {
      const fix = 'describe its control with m.fsm(), or leave it wired.';
      scope.report({ message: 'this module has no state machine to microcode', fix, site: definition.site });
    }
    return this.#finish(scope, definition);
  }

  /** Only the ports of a module whose body did not finish, so that its parent can still be checked. */
  #standIn(definition: ModuleDefinition, path: string): Module {
    const scope = new Scope(path, []);
    Scope.enter(scope, () => declarePorts(scope, definition));
    return this.#finish(scope, definition);
  }

  #finish(scope: Scope, definition: ModuleDefinition): Module {
    return this.#intern(
      Scope.enter(scope, () => lower(scope, definition)),
      scope,
    );
  }

  #contentOf(module: Module): string {
    const content = this.#contents.get(module) ?? contentOf(module);
    this.#contents.set(module, content);
    return content;
  }

  /** Equal modules become one. Different ones that share a name are numbered. */
  #intern(built: Module, scope: Scope): Module {
    const namesakes = this.#byName.get(built.name) ?? [];
    const twin = namesakes.find(
      (other) =>
        other.cells.length === built.cells.length && this.#contentOf(other) === this.#contentOf(built),
    );
    if (twin !== undefined) return twin;
    // Each module is a file, and some file systems ignore case.
    const taken = new Set(this.modules.map((other) => other.name.toLowerCase()));
    let name = built.name;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${built.name}_${copy}`;
    const module = { ...built, name };
    this.modules.push(module);
    this.#byName.set(built.name, [...namesakes, module]);
    this.#feedthrough.set(name, checkLoops(unroll(module), scope, this.#feedthrough));
    return module;
  }
}

/** Builds and checks a circuit. Throws one `HdlError` with every mistake that it finds. */
export function elaborate(definition: ModuleDefinition): Netlist {
  checkDefinition(definition);
  const attempt = (branching: Branching): Netlist => {
    const elaboration = new Elaboration(branching);
    const top = elaboration.moduleFor(definition, definition.name);
    if (branching === 'together' && elaboration.mayHaveFalseLoop) return attempt('apart');
    if (elaboration.problems.length > 0) throw new HdlError(elaboration.problems);
    return { top: top.name, modules: elaboration.modules };
  };
  return attempt('together');
}
