/** A student's square in the array of a real design. */
import type { Module, Netlist } from '../../../compiler/hdl/netlist.ts';
import { unroll } from '../../../compiler/hdl/unroll.ts';
import { resolveDesign } from '../../../machine/design/design.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import type { Circuit } from '../circuit/circuit.ts';
import { compileCircuit } from '../circuit/compileCircuit.ts';

export function circuitWith(square: Netlist, stockName: string, code: string): Circuit {
  const renamed = (name: string): string => (name === square.top ? stockName : `own_${name}`);
  const own = square.modules.map(unroll).map((module): Module => ({
    ...module,
    name: renamed(module.name),
    instances: module.instances.map((instance) => ({ ...instance, module: renamed(instance.module) })),
  }));
  const circuit = compileCircuit(resolveDesign({ extends: DEFAULT_PRESET }), (module) =>
    module.name === stockName ? own : [module],
  );
  const squares = Object.entries(circuit.squares).map(([array, module]) => {
    const isOwn = module.verilog.file.endsWith(`_${stockName}.v`);
    return [
      array,
      { ...module, typescript: { file: isOwn ? 'Your answer' : '', text: isOwn ? code : '' } },
    ] as const;
  });
  // An assertion that failed in the array would stop the page.
  return {
    ...circuit,
    program: { ...circuit.program, assertions: [] },
    squares: Object.fromEntries(squares),
  };
}
