/**
 * Many mutants in one compiled circuit. Each fault has a reset input of its own, and is present from the moment
 * that this input is first raised. So a mutant is the same machine code with another pin called `rst`, and
 * whatever drives a core can drive a mutant.
 */
import type { Cell, Module, Net, Port } from '../../../compiler/hdl/netlist.ts';
import { compileNetlist, type LaneCount, type Program } from '../../../compiler/simulator/compile.ts';
import { CellList } from '../../../compiler/toolchain/reader/cellList.ts';
import { type Fault, swapped } from './faults.ts';

const RESET = 'rst';

function resetOf(mutant: number): string {
  return `${RESET}:${mutant}`;
}

class Planter {
  readonly list = new CellList();
  private readonly originals: readonly Cell[];

  constructor({ cells }: Module) {
    this.originals = cells;
    for (const cell of cells) this.list.cells.push(cell);
  }

  /** Puts `make`'s value in the place of a cell, for all that read it. `make` is given the cell, moved aside. */
  intercept(net: Net, make: (moved: Net) => Net): Net {
    const { cells } = this.list;
    const moved = cells.push(cells[net]) - 1;
    cells[net] = { op: 'wire', width: cells[net].width, args: [make(moved)] };
    return moved;
  }

  /** High from the first cycle in which `pulse` is. */
  since(pulse: Net): Net {
    const earlier = this.list.add('register', 1, []);
    const now = this.list.word('or', earlier, pulse);
    this.list.connect(earlier, now);
    return now;
  }

  plant(fault: Fault, isPresent: Net): void {
    const { list } = this;
    const { net, index } = fault;
    const above = list.widthOf(net) - index - 1;
    this.intercept(net, (moved) => {
      const sound = list.slice(moved, index, 1);
      return list.concat([
        ...(index > 0 ? [list.slice(moved, 0, index)] : []),
        list.mux(isPresent, this.faultyBit(fault, sound), sound),
        ...(above > 0 ? [list.slice(moved, index + 1, above)] : []),
      ]);
    });
  }

  private faultyBit({ net, index, kind }: Fault, sound: Net): Net {
    const { list } = this;
    const other = swapped(this.originals[net]);
    if (kind === 'swapped operator' && other) return list.slice(list.cells.push(other) - 1, index, 1);
    return kind === 'inverted' ? list.word('not', sound) : list.constant(BigInt(kind === 'stuck at 1'), 1);
  }
}

function withFaults(flat: Module, faults: readonly Fault[]): Module {
  const planter = new Planter(flat);
  const { list } = planter;
  const resets = faults.map((fault, mutant): Port => {
    const name = resetOf(mutant);
    const net = list.add('input', 1, [], name);
    planter.plant(fault, planter.since(net));
    return { name, direction: 'input', width: 1, net };
  });
  const anyReset = (own: Net): Net => list.bit('any', list.concat([own, ...resets.map(({ net }) => net)]));
  const ports = flat.ports.map((port) =>
    port.name === RESET ? { ...port, net: planter.intercept(port.net, anyReset) } : port,
  );
  return { ...flat, ports: [...ports, ...resets], cells: list.cells };
}

/** As it stands, the program is the circuit with no fault. */
export function compileMutants(flat: Module, faults: readonly Fault[], lanes: LaneCount = 128): Program {
  return compileNetlist({ top: flat.name, modules: [withFaults(flat, faults)] }, { lanes });
}

/** The circuit with one of the faults that `compileMutants` was given, by its place among them. */
export function mutantOf(program: Program, mutant: number): Program {
  const reset = program.signals.get(resetOf(mutant));
  if (!reset) throw new RangeError(`The program has no mutant ${mutant}.`);
  return { ...program, signals: new Map(program.signals).set(RESET, reset) };
}
