/** A state machine as one process: a `case` on its state, in which each exit raises its wires and names the next state. */
import { hasLoop } from '../hdl/loops.ts';
import type { Cell, Module, Net, Netlist, Statement, StateTable } from '../hdl/netlist.ts';
import { unroll } from '../hdl/unroll.ts';
import type { Expressions } from './expressions.ts';
import type { Forms } from './forms.ts';
import type { Names } from './names.ts';
import { block, comment, governed, indent, withElse } from './text.ts';

/** For each transition's wire, the wires that the process raises with it: itself, and those that only exits raise. */
function raisedBy(
  { states }: StateTable,
  { cells, wording }: Pick<Module, 'cells' | 'wording'>,
): Map<Net, Net[]> {
  const raised = new Map(states.flatMap(({ exits }) => exits.map(({ taken }) => [taken, [taken]])));
  const termsOf = (net: Net): Net[] => (cells[net].op === 'or' ? cells[net].args.flatMap(termsOf) : [net]);
  const ownProcesses = new Set(targetsOf(wording?.statements ?? []));
  cells.forEach(({ op, width, args }, net) => {
    if (op !== 'wire' || width > 1 || raised.has(net) || ownProcesses.has(net)) return;
    const terms = new Set(termsOf(args[0]));
    if ([...terms].every((term) => raised.has(term))) for (const term of terms) raised.get(term)?.push(net);
  });
  return raised;
}

function targetsOf(statements: readonly Statement[]): Net[] {
  return statements.flatMap((each) =>
    'target' in each ? each.target : each.arms.flatMap((arm) => targetsOf(arm.statements)),
  );
}

const guardsOf = ({ states }: StateTable): Net[] =>
  states.flatMap(({ exits }) => exits.flatMap(({ guard }) => guard ?? []));

/** The module as a tool sees it that takes each of these machines for one cell. */
function withMachinesWhole(module: Module, machines: readonly StateTable[]): Module {
  const cells: Cell[] = [...module.cells];
  for (const table of module.wording?.stateTables.filter((each) => machines.includes(each)) ?? []) {
    const guards = cells.push({ op: 'concat', width: 1, args: guardsOf(table) }) - 1;
    for (const net of [...raisedBy(table, module).values()].flat())
      cells[net] = { op: 'wire', width: 1, args: [guards] };
  }
  return unroll({ ...module, cells });
}

/**
 * The machines that can each be one process. If an exit's action decides another exit's condition in the same cycle,
 * even by way of other modules, the process would read its own output, and the machine stays as wires.
 */
export function machinesAsCases({ modules }: Netlist): StateTable[] {
  const fit = (machines: readonly StateTable[]): boolean =>
    !hasLoop(modules.map((module) => withMachinesWhole(module, machines)));
  const all = modules
    .flatMap(({ wording }) => wording?.stateTables ?? [])
    .filter(({ states }) => states.some(({ exits }) => exits.length > 0));
  if (all.length === 0 || fit(all)) return all;
  return all.reduce<StateTable[]>(
    (kept, machine) => (fit([...kept, machine]) ? [...kept, machine] : kept),
    [],
  );
}

export class CaseProcess {
  /** The variable that holds the next state. */
  readonly next: Net;
  readonly strobes: readonly Net[];
  readonly #raised: ReadonlyMap<Net, readonly Net[]>;

  /** Takes the machine's wires over from `forms`. */
  constructor(
    readonly table: StateTable,
    module: Pick<Module, 'cells' | 'wording'>,
    forms: Forms,
    names: Names,
  ) {
    const { cells } = forms;
    const { name, width } = cells[table.register];
    this.#raised = raisedBy(table, module);
    this.strobes = [...new Set([...this.#raised.values()].flat())].sort((a, b) => a - b);
    for (const net of this.strobes) cells[net] = { ...cells[net], op: 'variable', args: [] };
    this.next = forms.add({ op: 'variable', name: names.fresh(`${name}_next`), width, args: [] });
    // A state's doc moves from its wire to its arm.
    cells.forEach((cell, net) => {
      const [register, code] = cell.op === 'wire' ? cells[cell.args[0]].args : [];
      const state =
        register === table.register ? table.states.find((each) => each.state === code) : undefined;
      if (state !== undefined && state.doc === cell.doc) cells[net] = { ...cell, doc: undefined };
    });
  }

  get guards(): Net[] {
    return guardsOf(this.table);
  }

  /** The wire of its last transition, where the process belongs in the text. */
  get place(): Net {
    return Math.max(...this.#raised.keys());
  }

  /** The statements, with the state's register taking `next` in place of following each transition. */
  steering(statements: readonly Statement[]): Statement[] {
    const target = this.table.register;
    return statements.flatMap((statement): Statement[] => {
      if ('target' in statement) return [statement];
      const isOwn = statement.arms.some(({ condition }) => condition !== null && this.#raised.has(condition));
      const within = (inner: readonly Statement[]): Statement[] =>
        isOwn ? inner.filter((each) => !('target' in each) || each.target !== target) : this.steering(inner);
      const rest = {
        ...statement,
        arms: statement.arms.map((arm) => ({ ...arm, statements: within(arm.statements) })),
      };
      return isOwn && targetsOf([statement]).includes(target)
        ? [rest, { target, low: 0, value: this.next }]
        : [rest];
    });
  }

  lines(expressions: Expressions): string[] {
    const { register, states } = this.table;
    const name = expressions.nameOf(register);
    const setting = (nets: readonly Net[], bit: '0' | '1'): string => {
      const targets = nets.map((net) => expressions.nameOf(net)).join(', ');
      if (nets.length === 1) return `${targets} = 1'b${bit};`;
      return `{${targets}} = ${nets.length}'b${bit === '0' ? bit : bit.repeat(nets.length)};`;
    };
    const arms = states.flatMap(({ state, doc, exits }) => {
      const ladder = exits.map(({ guard, taken, to }, index) => {
        const actions = [
          setting(this.#raised.get(taken) ?? [], '1'),
          expressions.assignment(this.next, 0, to, '='),
        ];
        const test = guard === null ? [] : [`if (${expressions.reference(guard, name)})`];
        const head = [...(index > 0 ? ['else'] : []), ...test].join(' ');
        return head === '' ? actions : block(head, actions);
      });
      const label = `${expressions.reference(state, name)}:`;
      return [
        ...comment(doc),
        ...(exits.length > 0 ? governed(label, ladder.reduce(withElse)) : [`${label} ;`]),
      ];
    });
    return block('always @*', [
      setting(this.strobes, '0'),
      expressions.assignment(this.next, 0, register, '='),
      `case (${expressions.reference(register, name)})`,
      ...indent([...arms, 'default: ;']),
      'endcase',
    ]);
  }
}
