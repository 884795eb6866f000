import type { Assertion, Instance, Module, Net, Port } from '../../hdl/netlist.ts';
import {
  bitsOf,
  constantValue,
  type JsonBit,
  type JsonCell,
  type JsonModule,
  type Properties,
} from '../yosysJson.ts';
import { CellList } from './cellList.ts';
import { MemoryReader } from './memories.ts';
import { translateOperator } from './operators.ts';
import { namedNets, type Places } from './places.ts';
import { isLatch } from './synchrony.ts';

/** One module of Yosys's JSON. `known` holds the modules that it instantiates, by Yosys's names. */
export function readModule(
  name: string,
  json: JsonModule,
  places: Places,
  known: ReadonlyMap<string, Module>,
): Module {
  return { name, source: places.locate(json.attributes), ...new ModuleReader(json, places, known).read() };
}

/** Cells come in no order, so each first claims the bits that it drives, and is given its operands later. */
class ModuleReader {
  private readonly list = new CellList();
  private readonly memories: MemoryReader;
  private readonly instances: Instance[] = [];
  private readonly initialBits = new Map<JsonBit, JsonBit>();
  private readonly connectors: (() => void)[] = [];
  private instanceCount = 0;

  constructor(
    private readonly json: JsonModule,
    private readonly places: Places,
    private readonly known: ReadonlyMap<string, Module>,
  ) {
    this.memories = new MemoryReader(json, this.list, places);
    for (const {
      bits,
      attributes: { init },
    } of Object.values(json.netnames)) {
      if (init === undefined) continue;
      bits.forEach((bit, index) => {
        const digit = init.at(-1 - index);
        if (digit === '0' || digit === '1') this.initialBits.set(bit, digit);
      });
    }
  }

  read(): Omit<Module, 'name'> {
    const { json, list } = this;
    const nets = new Map<string, Net>();
    for (const [name, { direction, bits }] of Object.entries(json.ports)) {
      const { attributes } = json.netnames[name];
      if (direction === 'inout')
        this.places.fail(attributes, `${name} is an inout port, which is not supported.`);
      if (direction === 'input')
        nets.set(
          name,
          this.claim(bits, attributes, () => list.add('input', bits.length, [], name)),
        );
    }
    for (const [name, cell] of Object.entries(json.cells)) this.declare(name, cell);
    for (const connect of this.connectors) connect();
    const memories = this.memories.finish();
    const assertions: Assertion[] = [];
    for (const [name, { bits, attributes }] of namedNets(json)) {
      list.source = this.places.locate(attributes);
      const net = nets.get(name) ?? list.name(list.gather(bits), name);
      nets.set(name, net);
      if (attributes.assertion !== undefined)
        assertions.push({ fails: net, message: attributes.assertion.trim() });
    }
    const ports = Object.entries(json.ports).map(([name, { direction, bits }]): Port => {
      const net = nets.get(name) ?? list.gather(bits);
      return { name, direction: direction === 'input' ? 'input' : 'output', width: bits.length, net };
    });
    return { ports, cells: list.cells, memories, instances: this.instances, assertions };
  }

  private claim(bits: readonly JsonBit[], attributes: Properties, make: () => Net): Net {
    this.list.source = this.places.locate(attributes);
    const net = make();
    const taken = this.list.drive(bits, net);
    if (taken !== undefined)
      this.places.fail(attributes, `${this.places.nameOf(taken)} has more than one driver.`);
    return net;
  }

  private declare(name: string, cell: JsonCell): void {
    const { list } = this;
    const child = this.known.get(cell.type);
    if (child) return this.instantiate(name, cell, child);
    const bits = bitsOf(cell, 'output');
    // Writes belong to their memories; $display and assertions have no effect on the circuit.
    if (bits.length === 0 || isLatch(cell)) return;
    const net = this.claim(bits, cell.attributes, () =>
      list.add(
        cell.type === '$dff' ? { op: 'register', initial: this.initialValue(bits) } : 'wire',
        bits.length,
        [],
      ),
    );
    this.connectors.push(() => {
      list.source = list.cells[net].source;
      list.connect(net, this.valueOf(cell));
    });
  }

  private valueOf(cell: JsonCell): Net {
    if (cell.type === '$dff') return this.list.gather(cell.connections.D);
    if (cell.type.startsWith('$memrd')) return this.memories.read(cell);
    return (
      translateOperator(this.list, cell) ??
      this.places.fail(cell.attributes, `${cell.type} is not supported.`)
    );
  }

  private initialValue(bits: readonly JsonBit[]): bigint | undefined {
    if (!bits.some((bit) => this.initialBits.has(bit))) return undefined;
    return constantValue(bits.map((bit) => this.initialBits.get(bit) ?? 'x'));
  }

  private instantiate(name: string, { connections, attributes }: JsonCell, child: Module): void {
    const { list } = this;
    const instance = this.instanceCount++;
    const bitsOn = (port: string): readonly JsonBit[] =>
      Object.hasOwn(connections, port) ? connections[port] : [];
    for (const { name: port, width, direction } of child.ports) {
      if (direction === 'input') continue;
      this.claim(bitsOn(port).slice(0, width), attributes, () =>
        list.add({ op: 'instanceOutput', instance, port }, width, []),
      );
    }
    this.connectors.push(() => {
      const source = (list.source = this.places.locate(attributes));
      const inputs = child.ports
        .filter(({ direction }) => direction === 'input')
        .map(({ name: port, width }): [string, Net] => [port, list.resize(list.gather(bitsOn(port)), width)]);
      this.instances.push({ name, module: child.name, inputs: Object.fromEntries(inputs), source });
    });
  }
}
