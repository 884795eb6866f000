/** From a module's definition to a checked netlist: run the body, lower it, look for loops, merge twins. */
import { ModuleBuilder } from './builder.ts';
import { declarePort } from './declare.ts';
import { checkLoops, type Feedthrough } from './loops.ts';
import { lower } from './lower.ts';
import type { ModuleDefinition } from './module.ts';
import { isIdentifier } from './names.ts';
import type { Module, Netlist } from './netlist.ts';
import { HdlError, type Problem } from './problems.ts';
import { Scope } from './scope.ts';
import type { Value } from './shape.ts';

function declarePorts(scope: Scope, definition: ModuleDefinition): Record<string, Value> {
  const { inputs, outputs, portDocs, site } = definition;
  const io: Record<string, Value> = {};
  for (const side of ['input', 'output'] as const) {
    for (const [name, shape] of Object.entries(side === 'input' ? inputs : outputs)) {
      io[name] = declarePort(scope, { name, shape, side, doc: portDocs?.[name], site }, scope.ports);
    }
  }
  return io;
}

/** What a module is, apart from its name and its place in the source. */
function contentOf(module: Module): string {
  return JSON.stringify({ ...module, name: '' }, (key, value: unknown) => {
    if (key === 'source') return undefined;
    return typeof value === 'bigint' ? value.toString() : value;
  });
}

class Elaboration {
  readonly problems: Problem[] = [];
  readonly modules: Module[] = [];
  readonly #byName = new Map<string, Module[]>();
  readonly #byDefinition = new Map<ModuleDefinition, Module>();
  readonly #underWay = new Set<ModuleDefinition>();
  readonly #feedthrough = new Map<string, Feedthrough>();

  moduleFor(definition: ModuleDefinition, path: string): Module {
    const module = this.#byDefinition.get(definition) ?? this.#intern(this.#build(definition, path), path);
    this.#byDefinition.set(definition, module);
    return module;
  }

  #build(definition: ModuleDefinition, path: string): Module {
    const { name, site } = definition;
    const scope = new Scope(path, this.problems);
    if (this.#underWay.has(definition)) {
      scope.report({ message: `${name} contains itself`, fix: 'make it a function of a size that shrinks.' });
      throw new HdlError(this.problems);
    }
    if (!isIdentifier(name)) {
      const fix = 'use letters, digits and underscores.';
      scope.report({ message: `${JSON.stringify(name)} is not a Verilog name`, fix, site });
    }
    this.#underWay.add(definition);
    return Scope.enter(scope, () => {
      const builder = new ModuleBuilder(scope, site, (child, childPath) => this.moduleFor(child, childPath));
      definition.body(builder, declarePorts(scope, definition));
      this.#underWay.delete(definition);
      return lower(scope, definition);
    });
  }

  /** Equal modules become one. Different ones that share a name are numbered. */
  #intern(built: Module, path: string): Module {
    const namesakes = this.#byName.get(built.name) ?? [];
    const content = namesakes.length > 0 ? contentOf(built) : '';
    const twin = namesakes.find(
      (other) => other.cells.length === built.cells.length && contentOf(other) === content,
    );
    if (twin !== undefined) return twin;
    // Each module is a file, and some file systems ignore case.
    const taken = new Set(this.modules.map((other) => other.name.toLowerCase()));
    let name = built.name;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${built.name}_${copy}`;
    const module = { ...built, name };
    this.modules.push(module);
    this.#byName.set(built.name, [...namesakes, module]);
    this.#feedthrough.set(name, checkLoops(module, path, this.#feedthrough, this.problems));
    return module;
  }
}

/** Throws one `HdlError` with every mistake that it finds. */
export function elaborate(definition: ModuleDefinition): Netlist {
  const elaboration = new Elaboration();
  const top = elaboration.moduleFor(definition, definition.name);
  if (elaboration.problems.length > 0) throw new HdlError(elaboration.problems);
  return { top: top.name, modules: elaboration.modules };
}
