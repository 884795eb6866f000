/** The explorer's one addition to a netlist: a gate on the killer's wire, to run a search with and without it. */
import type { Cell, Module } from '../../../compiler/hdl/netlist.ts';
import { CircuitError } from '../../../compiler/simulator/circuitError.ts';
import { SEARCHER } from '../../../machine/hardware/search/probes.ts';
import { KILLER_SWITCH } from '../signals/searcher.ts';

const [GENERATOR, KILLER_VALID] = SEARCHER.generator.wanted.killer.valid.path.split('.');

export function withKillerSwitch(top: Module): Module {
  const generator = top.instances.find(({ name }) => name === GENERATOR);
  const valid = generator?.inputs[KILLER_VALID];
  if (valid === undefined) throw new CircuitError(`The circuit has no signal ${GENERATOR}.${KILLER_VALID}.`);
  const [input, gated] = [top.cells.length, top.cells.length + 1];
  const added: Cell[] = [
    { op: 'input', name: KILLER_SWITCH, width: 1, args: [] },
    { op: 'and', width: 1, args: [valid, input] },
  ];
  return {
    ...top,
    ports: [...top.ports, { name: KILLER_SWITCH, direction: 'input', width: 1, net: input }],
    cells: [...top.cells, ...added],
    instances: top.instances.map((instance) =>
      instance === generator
        ? { ...instance, inputs: { ...instance.inputs, [KILLER_VALID]: gated } }
        : instance,
    ),
  };
}
