/** A module's body, or a loop's, as Verilog: declarations, logic in source order, then the clocked blocks. */
import { CLOCK } from '../hdl/names.ts';
import {
  bodiesOf,
  type Body,
  type Generate,
  type Instance,
  type LoopBody,
  type Net,
} from '../hdl/netlist.ts';
import type { Constants } from './constants.ts';
import { assigned, Expressions } from './expressions.ts';
import { generateLines, unusedSink } from './generates.ts';
import { LoopLinks, type Setting } from './links.ts';
import { memoryDeclaration } from './memories.ts';
import type { Names } from './names.ts';
import { Naming } from './naming.ts';
import { Plan } from './plan.ts';
import { readsOf, stepLines, type Step } from './processes.ts';
import type { CaseProcess } from './stateMachines.ts';
import {
  block,
  commaSeparated,
  comment,
  declarations,
  filled,
  governed,
  indent,
  literal,
  paragraphs,
  partOf,
  quoted,
  range,
} from './text.ts';

const CLOCKED = `always @(posedge ${CLOCK})`;
/** Past this, a bus is listed whole. */
const MOST_UNREAD_PARTS = 4;
const GENVARS = 'ijklmn';

/** What the bodies of one module share. */
export interface ModuleContext {
  readonly names: Names;
  readonly constants: Constants;
  readonly genvars: Set<string>;
  readonly isCase: ConstructorParameters<typeof Plan>[2];
  /** The lines that start an instance of a module: its Verilog name, and any parameters. */
  readonly instanceHead: (module: string) => readonly string[];
  isClocked: boolean;
}

/** What only a loop's body has. */
interface Loop {
  readonly setting: Setting;
  readonly body: LoopBody;
  readonly depth: number;
}

export class BodyWriter {
  readonly plan: Plan;
  readonly links: LoopLinks | undefined;
  readonly #naming: Naming;
  readonly #expressions: Expressions;
  /** Signals that something reads before their own line, and that are therefore declared at the top. */
  readonly #forward: Net[] = [];
  readonly #logic: string[][] = [[]];

  /** `ports` are declared already. */
  constructor(
    private readonly body: Body,
    private readonly context: ModuleContext,
    private readonly ports: ReadonlySet<Net>,
    private readonly loop?: Loop,
  ) {
    const { names, constants, isCase } = context;
    this.plan = new Plan(body, names, isCase);
    this.#naming = new Naming(this.plan.cells, names, this.plan.uses(loop?.body));
    this.links = loop && new LoopLinks(loop.setting, loop.body, (net) => this.#expressions.nameOf(net));
    const { cells } = this.plan;
    this.#expressions = new Expressions({
      cells,
      memories: body.memories,
      naming: this.#naming,
      constants,
      links: this.links,
    });
  }

  /** A loop's body assigns its results to `targets`. */
  paragraphs(targets: readonly string[] = []): string[][] {
    this.#writeLogic();
    this.loop?.body.results.forEach((net, index) => {
      const owner = targets[index].replace(/\[.*/, '');
      this.#writeTemporaries(net, owner);
      this.#add([assigned(`assign ${targets[index]} =`, this.#expressions.reference(net, owner))]);
    });
    const clocked = this.#clockedBlocks();
    this.context.isClocked ||= clocked.length > 0;
    const registers = this.plan.cells.flatMap(({ op, doc }, net) =>
      op === 'register' ? { ...this.#declaration(net), doc } : [],
    );
    return [
      [...(this.links?.positions ?? [])].map(([name, value]) => `localparam ${name} = ${value};`),
      ...this.body.memories.map((memory) => memoryDeclaration(memory, this.context.names)),
      declarations(registers),
      declarations(this.#forward.map((net) => this.#declaration(net))),
      ...this.#logic,
      ...clocked,
      this.#powerUp(),
    ];
  }

  /** The bits and memories that nothing has read, once all is written. */
  unread(readOutside: ReadonlySet<Net>): string[] {
    const { cells } = this.plan;
    const bits = cells.flatMap(({ width }, net) => {
      const name = this.#naming.nameOf(net);
      if (name === undefined || this.#naming.holderOf(net) !== net || readOutside.has(net)) return [];
      if (name === CLOCK && this.context.isClocked) return [];
      const read = (this.#expressions.bitsRead.get(net) ?? 0n).toString(2).padStart(width, '0');
      const runs = [...read.matchAll(/0+/g)];
      if (runs.length > MOST_UNREAD_PARTS) return name;
      return runs.map(({ 0: run, index }) => partOf(name, width, width - index - run.length, run.length));
    });
    const memories = this.body.memories.filter((_, index) => !this.#expressions.memoriesRead.has(index));
    return [...bits, ...memories.map(({ name }) => `${name}[0]`)];
  }

  #writeLogic(): void {
    const { instances, generates = [] } = this.body;
    const { cells, outputsOf, machines, wireProcesses } = this.plan;
    cells.forEach((cell, net) => {
      const generate = cell.op === 'link' ? generates.find(({ results }) => results[0] === net) : undefined;
      const machine = machines.find(({ place }) => place === net);
      const steps = wireProcesses.get(net);
      if (cell.op === 'instanceOutput' && outputsOf[cell.instance][0] === net) {
        this.#writeInstance(instances[cell.instance], outputsOf[cell.instance]);
      } else if (cell.op === 'wire' && cell.name !== undefined) {
        if (cell.doc !== undefined && !this.ports.has(net)) this.#logic.push(comment(cell.doc));
        this.#writeTemporaries(cell.args[0], cell.name, net);
        this.#writeWire(net, cell.name);
      } else if (generate) this.#writeGenerate(generate);
      else if (machine) this.#writeMachine(machine);
      else if (steps) this.#writeProcess(net, steps);
    });
    instances.forEach(
      (instance, index) => outputsOf[index].length === 0 && this.#writeInstance(instance, []),
    );
    for (const generate of generates) if (generate.results.length === 0) this.#writeGenerate(generate);
  }

  #add(lines: readonly string[]): void {
    for (const line of lines) this.#logic[this.#logic.length - 1].push(line);
  }

  #writeTemporaries(root: Net, owner: string, holder?: Net): void {
    for (const net of this.#naming.temporariesFor(root, owner, holder))
      this.#writeWire(net, this.#expressions.nameOf(net));
  }

  #declaration(net: Net): { type: string; name: string } {
    const { op, width } = this.plan.cells[net];
    const message = this.body.assertions?.find(({ fails }) => fails === net)?.message;
    // The built-in simulator finds an assertion by this attribute.
    const attribute = message === undefined ? '' : `(* assertion = ${quoted(message)} *)\n`;
    const kind = op === 'variable' || op === 'register' ? 'reg' : 'wire';
    return { type: `${attribute}${kind} ${range(width)}`, name: this.#expressions.nameOf(net) };
  }

  #declare(nets: readonly Net[]): void {
    const own = nets.filter((net) => !this.ports.has(net));
    this.#forward.push(...own.filter((net) => this.#expressions.bitsRead.has(net)));
    const here = own.filter((net) => !this.#expressions.bitsRead.has(net));
    this.#add(declarations(here.map((net) => this.#declaration(net))));
  }

  #writeWire(net: Net, owner: string, value: string = this.#expressions.definition(net, owner)): void {
    const isDeclared = this.ports.has(net) || this.#expressions.bitsRead.has(net);
    if (isDeclared) this.#declare([net]);
    const { type, name } = this.#declaration(net);
    this.#add([assigned(`${isDeclared ? 'assign ' : type}${name} =`, value)]);
  }

  #writeInstance({ name, module, inputs }: Instance, outputs: readonly Net[]): void {
    this.#logic.push([]);
    const connections = Object.entries(inputs).map(([port, net]) => {
      this.#writeTemporaries(net, `${name}_${port}`);
      return [`.${port}(${this.#expressions.reference(net, `${name}_${port}`)})`];
    });
    this.#declare(outputs);
    for (const net of outputs) {
      const cell = this.plan.cells[net];
      if (cell.op === 'instanceOutput') connections.push([`.${cell.port}(${cell.name})`]);
    }
    const head = this.context.instanceHead(module);
    this.#add([
      ...head.slice(0, -1),
      `${head.at(-1)} ${name} (`,
      ...indent(commaSeparated(connections)),
      ');',
    ]);
    this.#logic.push([]);
  }

  #writeGenerate(generate: Generate): void {
    const { names, genvars } = this.context;
    const depth = this.loop ? this.loop.depth + 1 : 0;
    const genvar = names.reused(GENVARS[depth % GENVARS.length], `genvar ${depth}`);
    genvars.add(genvar);
    this.#logic.push([]);
    for (const feed of bodiesOf(generate).flatMap(({ feeds }) => feeds)) {
      if ('outer' in feed) this.#writeTemporaries(feed.outer, generate.name);
    }
    const setting = { generate, genvar, names, outer: this.#expressions };
    const lines = generateLines(setting, (body, targets) => {
      const inner = new BodyWriter(body, this.context, new Set(), { setting, body, depth });
      const text = inner.paragraphs(targets);
      const sink = unusedSink(() => names.fresh(`${generate.name}_unused`), inner.unread(new Set()));
      return { lines: paragraphs([...text, sink]), childBitsRead: inner.links?.childBitsRead };
    });
    if (generate.form === 'grid') this.#declare(generate.results);
    this.#add(this.loop ? lines : ['generate', ...indent(lines), 'endgenerate']);
    if (generate.form === 'tree') {
      generate.results.forEach((net, index) =>
        this.#writeWire(net, '', `${generate.name}[1].${generate.names[index]}`),
      );
    }
    this.#logic.push([]);
  }

  #writeMachine(machine: CaseProcess): void {
    const expressions = this.#expressions;
    this.#logic.push([]);
    for (const net of machine.guards) this.#writeTemporaries(net, expressions.nameOf(machine.table.register));
    const lines = machine.lines(expressions);
    this.#declare([...machine.strobes, machine.next]);
    this.#add(lines);
    this.#logic.push([]);
  }

  #stepLines(steps: readonly Step[], operator: '=' | '<='): string[] {
    for (const { net, target } of readsOf(steps))
      this.#writeTemporaries(net, this.#expressions.nameOf(target));
    return stepLines(this.#expressions, steps, operator);
  }

  #writeProcess(net: Net, steps: readonly Step[]): void {
    this.#logic.push([]);
    const lines = this.#stepLines(steps, '=');
    this.#declare([net]);
    this.#add(governed('always @*', lines));
    this.#logic.push([]);
  }

  #clockedBlocks(): string[][] {
    const expressions = this.#expressions;
    this.#logic.push([]);
    const registers = this.plan.registerProcesses.map((steps) =>
      governed(CLOCKED, this.#stepLines(steps, '<=')),
    );
    const writes = this.plan.writes.map(({ memory, enable, address, data }) => {
      for (const net of [enable, address, data]) this.#writeTemporaries(net, memory);
      const write = assigned(
        `${memory}[${expressions.address(address, memory)}] <=`,
        expressions.reference(data, memory),
      );
      return governed(CLOCKED, block(`if (${expressions.reference(enable, memory)})`, [write]));
    });
    const checks = (this.body.assertions ?? []).map(({ fails, message }) => {
      const stop = [`$display("Assertion failed in %m: %s", ${quoted(message)});`, '$stop;'];
      return [
        '`ifndef SYNTHESIS',
        ...governed(CLOCKED, block(`if (${expressions.reference(fails, '')})`, stop)),
        '`endif',
      ];
    });
    return [...registers, ...writes, ...checks];
  }

  /** In a block of their own, since linters object to a value in the declaration. */
  #powerUp(): string[] {
    const values = this.plan.cells.flatMap((cell) =>
      cell.op === 'register' && cell.initial !== undefined
        ? `${cell.name} = ${literal(cell.initial, cell.width)};`
        : [],
    );
    return values.length === 0 ? [] : block('initial', filled(values));
  }
}
