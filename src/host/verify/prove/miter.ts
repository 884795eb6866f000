/** A module under proof beside its rules, as one Verilog module for the solver. */
import { allOf, TRUE } from './expressions.ts';
import type { Claim, Proof, Sequence } from './proof.ts';

export const MITER = 'proof_miter';

function claimLines(
  { output, width, value, actual, matters }: Claim,
  sequence: Sequence | undefined,
): string[] {
  const wire = `wire [${width - 1}:0]`;
  const when = sequence ? `cycle == ${sequence.cycles - 1}` : TRUE;
  return [
    `${wire} actual_${output}${actual === undefined ? '' : ` = ${actual}`};`,
    `${wire} ruled_${output} = ${value};`,
    `${wire} wrong_${output} = (actual_${output} ^ ruled_${output}) & ${matters === undefined ? '' : `${matters} & `}{${width}{${when}}};`,
  ];
}

/** The module's head. In a sequence an input is a register with no starting value, which the solver may choose. */
function openingOf({ inputs, sequence }: Proof): string[] {
  const declared = Object.entries(inputs).map(([name, width]) => `[${width - 1}:0] ${name}`);
  if (!sequence) return [`module ${MITER} (${declared.map((input) => `input wire ${input}`).join(', ')});`];
  return [
    `module ${MITER} (input wire clk);`,
    'reg [3:0] cycle = 0;',
    'always @(posedge clk) cycle <= cycle + 1;',
    ...declared.map((input) => `(* keep *) reg ${input};`),
    ...Object.keys(inputs).map((name) => `always @(posedge clk) ${name} <= ${name};`),
  ];
}

/** `assumed` and `witnessed` are single bits; each claim has `actual_`, `ruled_` and `wrong_` with its name. */
export function miterText(proof: Proof, module: string): string {
  const { inputs, wires, assumptions, witness, claims, sequence } = proof;
  const connections = sequence
    ? Object.entries({ clk: 'clk', ...sequence.connections })
    : [
        ...Object.keys(inputs).map((name) => [name, name]),
        ...claims.map(({ output }) => [output, `actual_${output}`]),
      ];
  return [
    '`default_nettype none',
    ...openingOf(proof),
    ...wires,
    `(* keep *) wire assumed = ${allOf(...assumptions.map(({ holds }) => `(${holds})`))};`,
    `(* keep *) wire witnessed = ${witness};`,
    ...claims.flatMap((claim) => claimLines(claim, sequence).map((line) => `(* keep *) ${line}`)),
    `${module} subject (${connections.map(([port, net]) => `.${port}(${net})`).join(', ')});`,
    'endmodule',
    '',
  ].join('\n');
}
