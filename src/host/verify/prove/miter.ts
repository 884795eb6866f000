/** A module under proof beside its rules, as one Verilog module for the solver. */
import { allOf } from './expressions.ts';
import type { Claim, Proof } from './proof.ts';

export const MITER = 'proof_miter';

function claimLines({ output, width, value, matters }: Claim): string[] {
  const wire = `wire [${width - 1}:0]`;
  return [
    `${wire} actual_${output};`,
    `${wire} ruled_${output} = ${value};`,
    `${wire} wrong_${output} = (actual_${output} ^ ruled_${output}) & ${matters ?? `{${width}{1'b1}}`};`,
  ];
}

/** `assumed` and `witnessed` are single bits; each claim has `actual_`, `ruled_` and `wrong_` with its name. */
export function miterText({ inputs, wires, assumptions, witness, claims }: Proof, module: string): string {
  const ports = Object.entries(inputs).map(([name, width]) => `input wire [${width - 1}:0] ${name}`);
  const connections = [
    ...Object.keys(inputs).map((name) => `.${name}(${name})`),
    ...claims.map(({ output }) => `.${output}(actual_${output})`),
  ];
  return [
    '`default_nettype none',
    `module ${MITER} (${ports.join(', ')});`,
    ...wires,
    `wire assumed = ${allOf(...assumptions.map(({ holds }) => `(${holds})`))};`,
    `wire witnessed = ${witness};`,
    ...claims.flatMap(claimLines),
    `${module} subject (${connections.join(', ')});`,
    'endmodule',
    '',
  ].join('\n');
}
