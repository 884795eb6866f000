/** One netlist module as Verilog text: header, declarations, logic in source order, then the clocked blocks. */
import { CLOCK } from '../hdl/names.ts';
import type { Instance, Module, Net } from '../hdl/netlist.ts';
import { Expressions } from './expressions.ts';
import { Naming } from './naming.ts';
import { guarded, memoryDeclaration, memoryWrites, registerBlocks, type Register } from './sequential.ts';
import { commaSeparated, comment, indent, literal, paragraphs, partOf, range, statement } from './text.ts';

/** The lines that start an instance of a module: its Verilog name, and any parameters. */
export type InstanceHead = (module: string) => readonly string[];

class ModuleWriter {
  readonly #naming: Naming;
  readonly #expressions: Expressions;
  readonly #ports: ReadonlySet<Net>;
  readonly #outputsOf: Net[][];
  /** Wires that something reads before their own line, and that are therefore declared at the top. */
  readonly #forward: string[] = [];
  readonly #logic: string[][] = [[]];

  constructor(
    private readonly module: Module,
    private readonly instanceHead: InstanceHead,
  ) {
    this.#naming = new Naming(module);
    this.#expressions = new Expressions(module, this.#naming);
    this.#ports = new Set(module.ports.map(({ net }) => net));
    this.#outputsOf = module.instances.map(() => []);
    module.cells.forEach(
      (cell, net) => cell.op === 'instanceOutput' && this.#outputsOf[cell.instance].push(net),
    );
  }

  write(name: string): string[] {
    const { module } = this;
    this.#writeLogic();
    const clocked = this.#clockedBlocks();
    const body = paragraphs([
      this.#expressions.localparams,
      ...this.#expressions.functions,
      ...module.memories.map((memory) =>
        memoryDeclaration(memory, this.#naming.names.fresh(`${memory.name}_i`)),
      ),
      this.#registerDeclarations(),
      this.#forward,
      ...this.#logic,
      ...clocked,
      this.#powerUp(),
      this.#unusedSink(clocked.length > 0),
    ]);
    const ports = module.ports.map(({ name: port, direction, width, net }) => [
      ...comment(module.cells[net].doc),
      `${direction.padEnd(6)} wire ${range(width)}${port}`,
    ]);
    return [
      ...comment(module.doc),
      `module ${name} (`,
      ...indent(commaSeparated(ports)),
      ');',
      ...indent(body),
      'endmodule',
    ];
  }

  #writeLogic(): void {
    const { cells, instances } = this.module;
    cells.forEach((cell, net) => {
      if (cell.op === 'instanceOutput' && this.#outputsOf[cell.instance][0] === net) {
        this.#writeInstance(instances[cell.instance], this.#outputsOf[cell.instance]);
      } else if (cell.op === 'wire' && cell.name !== undefined) {
        if (cell.doc !== undefined && !this.#ports.has(net)) this.#logic.push(comment(cell.doc));
        this.#writeTemporaries(cell.args[0], cell.name, net);
        this.#writeWire(net, cell.name);
      }
    });
    instances.forEach(
      (instance, index) => this.#outputsOf[index].length === 0 && this.#writeInstance(instance, []),
    );
  }

  #add(lines: readonly string[]): void {
    for (const line of lines) this.#logic[this.#logic.length - 1].push(line);
  }

  #writeTemporaries(root: Net, owner: string, holder?: Net): void {
    for (const net of this.#naming.temporariesFor(root, owner, holder)) this.#writeWire(net, owner);
  }

  #declaration(net: Net): string {
    return `wire ${range(this.module.cells[net].width)}${this.#naming.nameOf(net)}`;
  }

  #writeWire(net: Net, owner: string): void {
    const value = this.#expressions.definition(net, owner);
    const isPort = this.#ports.has(net);
    const isEarly = !isPort && this.#expressions.bitsRead.has(net);
    if (isEarly) this.#forward.push(`${this.#declaration(net)};`);
    const target = isPort || isEarly ? `assign ${this.#naming.nameOf(net)}` : this.#declaration(net);
    this.#add(statement(`${target} =${value.includes('\n') ? '\n' : ' '}${value};`));
  }

  #writeInstance({ name, module, inputs }: Instance, outputs: readonly Net[]): void {
    this.#logic.push([]);
    const connections = Object.entries(inputs).map(([port, net]) => {
      this.#writeTemporaries(net, `${name}_${port}`);
      return statement(`.${port}(${this.#expressions.reference(net, `${name}_${port}`)})`);
    });
    for (const net of outputs) {
      const cell = this.module.cells[net];
      const declaration = `${this.#declaration(net)};`;
      if (this.#expressions.bitsRead.has(net)) this.#forward.push(declaration);
      else this.#add([declaration]);
      if (cell.op === 'instanceOutput') connections.push([`.${cell.port}(${cell.name})`]);
    }
    const head = this.instanceHead(module);
    this.#add([
      ...head.slice(0, -1),
      `${head.at(-1)} ${name} (`,
      ...indent(commaSeparated(connections)),
      ');',
    ]);
    this.#logic.push([]);
  }

  #clockedBlocks(): string[][] {
    const registers = this.module.cells.flatMap(({ op, name = '', args }, net): Register[] =>
      op === 'register' ? [{ name, net, next: args[0] }] : [],
    );
    this.#logic.push([]);
    for (const { name, next } of registers) this.#writeTemporaries(next, name);
    for (const { name, writes } of this.module.memories) {
      for (const net of writes.flatMap((w) => [w.enable, w.address, w.data]))
        this.#writeTemporaries(net, name);
    }
    return [
      ...registerBlocks(this.#expressions, registers),
      ...this.module.memories.map((memory) => memoryWrites(this.#expressions, memory)),
    ].filter((lines) => lines.length > 0);
  }

  #registerDeclarations(): string[] {
    return this.module.cells.flatMap((cell) => {
      if (cell.op !== 'register') return [];
      return [...comment(cell.doc), `reg ${range(cell.width)}${cell.name};`];
    });
  }

  /** In a block of their own, since linters object to a value in the declaration. */
  #powerUp(): string[] {
    const values = this.module.cells.flatMap((cell) =>
      cell.op === 'register' && cell.initial !== undefined
        ? statement(`${cell.name} = ${literal(cell.initial, cell.width)};`)
        : [],
    );
    return values.length === 0 ? [] : guarded('initial', values);
  }

  /** Linters take a signal called `unused` as the place where bits are left unread on purpose. */
  #unusedSink(isClocked: boolean): string[] {
    const outputs = new Set(
      this.module.ports.filter((port) => port.direction === 'output').map(({ net }) => net),
    );
    const parts = this.module.cells.flatMap(({ width }, net) => {
      const name = this.#naming.nameOf(net);
      if (
        name === undefined ||
        this.#naming.holderOf(net) !== net ||
        outputs.has(net) ||
        (name === CLOCK && isClocked)
      )
        return [];
      const read = (this.#expressions.bitsRead.get(net) ?? 0n).toString(2).padStart(width, '0');
      return [...read.matchAll(/0+/g)].map(({ 0: run, index }) =>
        partOf(name, width, width - index - run.length, run.length),
      );
    });
    this.module.memories.forEach(({ name }, index) => {
      const isRead = this.module.cells.some((cell) => cell.op === 'memoryRead' && cell.memory === index);
      if (!isRead) parts.push(`${name}[0]`);
    });
    return parts.length === 0
      ? []
      : statement(`wire ${this.#naming.names.fresh('unused')} = &{1'b0, ${parts.join(', ')}};`);
  }
}

export function moduleText(module: Module, name: string, instanceHead: InstanceHead): string[] {
  return new ModuleWriter(module, instanceHead).write(name);
}
