/** Sorts a body's logic into what Verilog has: continuous assignments, and processes. */
import {
  bodiesOf,
  type Body,
  type LoopBody,
  type MemoryWrite,
  type Net,
  type StateTable,
} from '../hdl/netlist.ts';
import { Forms, type Form } from './forms.ts';
import type { Names } from './names.ts';
import type { Uses } from './naming.ts';
import { groupedByPattern, readsOf, stepsByTarget, type Step } from './processes.ts';
import { CaseProcess } from './stateMachines.ts';

export class Plan {
  readonly cells: readonly Form[];
  /** By instance. */
  readonly outputsOf: Net[][];
  readonly machines: readonly CaseProcess[];
  readonly registerProcesses: readonly (readonly Step[])[];
  /** One a wire, since a process that read another of its own outputs would be a loop to a linter. */
  readonly wireProcesses = new Map<Net, readonly Step[]>();
  readonly writes: readonly (MemoryWrite & { readonly memory: string })[];

  constructor(
    private readonly body: Body,
    names: Names,
    isCase: (machine: StateTable) => boolean,
  ) {
    const { statements = [], stateTables = [] } = body.wording ?? {};
    const forms = new Forms(body.cells, [
      ...body.instances.flatMap(({ inputs }) => Object.values(inputs)),
      ...body.memories.flatMap(({ writes }) =>
        writes.flatMap(({ enable, address, data }) => [enable, address, data]),
      ),
    ]);
    const { cells } = forms;
    this.cells = cells;
    this.machines = stateTables.filter(isCase).map((table) => new CaseProcess(table, body, forms, names));
    this.writes = body.memories.flatMap((memory) =>
      forms.withoutCollisions(memory).map((write) => ({ ...write, memory: memory.name })),
    );
    this.outputsOf = body.instances.map(() => []);

    const stepsOf = stepsByTarget(
      this.machines.reduce((rest, machine) => machine.steering(rest), statements),
    );
    const registers: (readonly Step[])[] = [];
    cells.forEach((cell, net) => {
      const steps = stepsOf.get(net);
      if (cell.op === 'instanceOutput') this.outputsOf[cell.instance].push(net);
      if (cell.op === 'register') registers.push(steps ?? [{ target: net, low: 0, value: cell.args[0] }]);
      if (cell.op !== 'wire' || steps === undefined) return;
      this.wireProcesses.set(net, steps);
      cells[net] = { ...cell, op: 'variable', args: [] };
    });
    this.registerProcesses = groupedByPattern(registers);
  }

  /** `loop` is the body again, if it is a loop's. */
  uses(loop: LoopBody | undefined): Uses {
    const { instances, generates = [] } = this.body;
    const processes = [...this.registerProcesses, ...this.wireProcesses.values()];
    const inner = generates.flatMap(bodiesOf).flatMap(({ feeds }) => feeds);
    const aliases = loop?.feeds.flatMap(({ kind, link }) => (kind === 'shared' ? link : [])) ?? [];
    return {
      read: [
        ...instances.flatMap(({ inputs }) => Object.values(inputs)),
        ...this.writes.flatMap(({ enable, address, data }) => [enable, address, data]),
        ...this.machines.flatMap(({ guards }) => guards),
        ...processes.flatMap(readsOf).map(({ net }) => net),
        ...(loop?.results ?? []),
      ],
      aliases,
      byName: inner.flatMap((feed) => {
        const isPassedOn = feed.kind === 'shared' && aliases.includes(feed.outer);
        return 'outer' in feed && !isPassedOn ? feed.outer : [];
      }),
    };
  }
}
