/** Behavioural circuits with one set of inputs, and a comparison of them with their gates. */
import { Simulator } from '../../../../src/compiler/simulator/simulator.ts';
import { programFromVerilog } from '../../../../src/compiler/toolchain/loadProgram.ts';
import type { VerilogSource } from '../../../../src/compiler/toolchain/stageVerilog.ts';
import { Random } from '../../../../src/machine/chess/random.ts';

/** The body of a module that drives `q`. */
export interface Part {
  readonly name: string;
  readonly width: number;
  readonly body: string;
}

const INPUTS = { a: 16, b: 16, d: 80, we: 1, re: 1, clear: 1, lanes: 8 };

const KINDS = {
  /** What the DSL emits. */
  twoPort: 'if (we) m[x] <= d; if (re) q <= m[y];',
  neverBoth: 'if (we) m[x] <= d; else if (re) q <= m[y];',
  rom: 'if (re) q <= m[y];',
  readFirst: 'if (re) begin if (we) m[x] <= d; q <= m[x]; end',
  writeFirst: 'if (re) begin if (we) m[x] <= d; q <= we ? d : m[x]; end',
  noChange: 'if (re) begin if (we) m[x] <= d; else q <= m[x]; end',
  cleared: "if (we) m[x] <= d; if (re) q <= clear ? 'd0 : m[y];",
  preset: "if (we) m[x] <= d; if (clear) q <= 'h2d5a7; else if (re) q <= m[y];",
  bytes:
    'for (i = 0; i < W / 9; i = i + 1) if (we && lanes[i]) m[x][9 * i +: 9] <= d[9 * i +: 9]; if (re) q <= m[y];',
  wideWrite:
    'if (we) for (i = 0; i < 4; i = i + 1) m[{x[A-1:2], i[1:0]}] <= d[W * i +: W]; else if (re) q <= m[y];',
};

export type MemoryKind = keyof typeof KINDS;

export function memory(kind: MemoryKind, addressBits: number, width: number, style = 'block'): Part {
  const body = `
    localparam A = ${addressBits}, W = ${width};
    (* ram_style = "${style}" *) reg [W-1:0] m [0:2**A-1];
    integer i;
    initial $readmemh("contents${addressBits}.hex", m);
    wire [A-1:0] x = a, y = b;
    always @(posedge clk) begin ${KINDS[kind]} end`;
  return { name: `${kind}_${2 ** addressBits}x${width}_${style}`, width, body };
}

/** For xc7, Yosys 0.55 would lose a spare sign bit of the product, and an enable of the delay. */
export const LOGIC: readonly Part[] = [
  {
    name: 'accumulator',
    width: 12,
    body: 'always @(posedge clk) if (clear) q <= 9; else if (we) q <= q - a;',
  },
  { name: 'chooser', width: 2, body: 'always @(posedge clk) q <= {d[a[4:0]], a[7:0] < b[7:0]};' },
  {
    name: 'product',
    width: 15,
    body: 'always @(posedge clk) q <= $signed(a[7:0]) * $signed(b[5:0]) + $signed(d[11:0]);',
  },
  { name: 'delay', width: 1, body: 'reg [7:0] s = 0; always @(posedge clk) {q, s} <= {s, we};' },
];

function randomBits(random: Random, width: number) {
  const words = Array.from({ length: Math.ceil(width / 16) }, () => BigInt(random.below(2 ** 16)));
  return BigInt.asUintN(
    width,
    words.reduce((value, word) => (value << 16n) | word),
  );
}

export function circuitOf(parts: readonly Part[]): VerilogSource {
  const inputs = [
    'input clk',
    ...Object.entries(INPUTS).map(([name, width]) => `input [${width - 1}:0] ${name}`),
  ];
  const wires = ['clk', ...Object.keys(INPUTS)].join(', ');
  const outputs = parts.map(({ name, width }) => `output [${width - 1}:0] ${name}`);
  const text = [
    ...parts.map(
      ({ name, width, body }) =>
        `module ${name}_part(${inputs}, output reg [${width - 1}:0] q); ${body} endmodule`,
    ),
    `module circuit(${inputs}, ${outputs});`,
    ...parts.map(({ name }) => `${name}_part ${name}_instance(${wires}, ${name});`),
    'endmodule',
  ].join('\n');
  const random = new Random(1);
  const contents = [...text.matchAll(/contents(\d+)\.hex/g)].map(([name, bits]) => [
    name,
    Array.from({ length: 2 ** Number(bits) }, () => randomBits(random, 80).toString(16)).join('\n'),
  ]);
  return { top: 'circuit', files: { 'circuit.v': text, ...Object.fromEntries(contents) } };
}

/** The parts whose outputs ever differ between two forms of a circuit. */
export async function differingParts(parts: readonly Part[], forms: readonly VerilogSource[], cycles = 1000) {
  const sims: Simulator[] = [];
  for (const form of forms) sims.push(await Simulator.load(await programFromVerilog(form)));
  const random = new Random(2);
  // Mostly a few addresses and their neighbours, so that reads meet writes.
  const favourites = [0, 1, 2].map(() => random.below(2 ** 16));
  const address = () =>
    random.below(4) ? favourites[random.below(3)] ^ random.below(4) : random.below(2 ** 16);
  const differing = new Set<string>();
  for (let cycle = 0; cycle < cycles; cycle++) {
    // Registers have no value until they are first cleared or loaded.
    const opening = [
      { clear: 1, re: 1, we: 0 },
      { clear: 0, re: 1, we: 0 },
    ][cycle];
    const control = opening ?? {
      clear: Number(random.below(8) === 0),
      re: Number(random.below(4) > 0),
      we: random.below(2),
    };
    const values = {
      a: address(),
      b: address(),
      d: randomBits(random, 80),
      lanes: random.below(256),
      ...control,
    };
    for (const sim of sims) {
      for (const [name, value] of Object.entries(values)) sim.poke(name, value);
      sim.step();
    }
    for (const { name } of opening ? [] : parts)
      if (sims[0].peek(name) !== sims[1].peek(name)) differing.add(name);
  }
  return [...differing];
}
