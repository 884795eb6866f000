/** Proofs about the Verilog of a generator and a board, by Yosys's SAT solver. docs/verify/proofs.md states them. */
import {
  mayReadOtherFiles,
  runOnVerilog,
  stageVerilog,
  type VerilogSource,
} from '../../../compiler/toolchain/stageVerilog.ts';
import { type YosysOptions, yosysVersion } from '../../../compiler/toolchain/yosys.ts';
import { type EmitOptions, verilogName } from '../../../compiler/verilog/emit.ts';
import type { Design } from '../../../machine/design/design.ts';
import type { GeneratorName } from '../../../machine/design/generatorSchema.ts';
import { cached } from '../../../platform/cache.ts';
import { InputError, ToolError } from '../../../platform/errors.ts';
import { lacksArrays } from '../../device/serving.ts';
import { sharedArbiterProofs, splitArbiterProofs } from './arbiterProofs.ts';
import { sharedArrayProofs, splitArrayProofs } from './arrayProofs.ts';
import { boardProofs } from './boardProofs.ts';
import { type Counterexample, counterexampleOf, type Values } from './counterexample.ts';
import { TRUE } from './expressions.ts';
import { MITER, miterText } from './miter.ts';
import type { Claim, Proof, Sequence } from './proof.ts';
import { FEW_MEN } from './rules.ts';
import { sourcesOf } from './sources.ts';

export interface ProofResult {
  readonly name: string;
  readonly holds: boolean;
  readonly module: string;
  readonly statement: string;
  readonly assumptions: readonly string[];
  /** Null if the proof holds. */
  readonly counterexample: Counterexample | null;
}

const RULES_FILE = 'the rules.v';
const WITNESS_LOG = 'witness.log';
const MODEL_FOUND = 'model found:';
const NO_MODEL = 'no model found: SUCCESS';
/** A row of the solver's table: a wire, and its value in decimal, hexadecimal and binary. In a sequence its cycle comes first. */
const MODEL_ROW = /^\s*(?:\d+\s+)?\\(\w+)\s+\S+\s+\S+\s+([01]+)\s*$/gm;

const PROOFS: Readonly<Record<GeneratorName, (design: Design) => Proof[]>> = {
  split: (design) => [...splitArrayProofs(), ...splitArbiterProofs(design), ...boardProofs(design)],
  shared: (design) => [...sharedArrayProofs(), ...sharedArbiterProofs(design), ...boardProofs(design)],
  sequential: lacksArrays('prove'),
  charm: lacksArrays('prove'),
};

export function proofsOf(design: Design): Proof[] {
  return PROOFS[design.generator](design);
}

/** The inner signals that a proof reads and this Verilog lacks, as that of another version may. */
export function signalsLacking({ sequence }: Proof, { files }: VerilogSource): string[] {
  const words = new Set(Object.values(files).flatMap((text) => text.match(/\w+/g) ?? []));
  return Object.values(sequence?.probes ?? {}).filter(
    (path) => !path.split('.').every((name) => words.has(name)),
  );
}

function logOf([{ output }]: readonly Claim[]): string {
  return `claim-${output}.log`;
}

/**
 * The claims of each call of the solver. It is several times faster on one claim at a time, given only the logic that
 * the claim depends on; but a sequence costs more to unroll than to solve.
 */
function batchesOf({ claims, sequence }: Proof): Claim[][] {
  const alone = claims.filter(({ isLemma }) => isLemma ?? !sequence);
  const together = claims.filter((claim) => !alone.includes(claim));
  return [...alone.map((claim) => [claim]), together].filter((batch) => batch.length > 0);
}

function commandFor(batch: readonly Claim[], { inputs, claims, sequence }: Proof): string {
  const wires = (part: string, some: readonly Claim[]): string[] =>
    some.map(({ output }) => `${part}_${output}`);
  const goals = wires('wrong', batch);
  const lemmas = wires('wrong', batch[0].isLemma ? [] : claims.filter(({ isLemma }) => isLemma));
  const shown = [...Object.keys(inputs), ...wires('actual', batch), ...wires('ruled', batch), ...goals];
  const flags = [
    ...lemmas.map((wire) => `-set ${wire} 0`),
    ...goals.map((wire) => `-prove ${wire} 0`),
    ...shown.map((wire) => `-show ${wire}`),
  ];
  const cone = ['w:assumed', ...[...shown, ...lemmas].map((wire) => `w:${wire} %u`), '%ci*'];
  return ['tee -q -o', logOf(batch), solverFor(sequence), ...flags, ...cone].join(' ');
}

function solverFor(sequence: Sequence | undefined): string {
  return `sat ${sequence ? `-seq ${sequence.cycles} ` : ''}-set assumed 1`;
}

/** A loop or a second driver could contradict itself, and from a contradiction anything follows. */
const NO_CONTRADICTION = 'check -assert';

function wholeModule(): string[] {
  return [
    `hierarchy -check -top ${MITER}`,
    'proc -norom -noopt',
    'flatten',
    'memory_collect',
    'memory_map',
    NO_CONTRADICTION,
  ];
}

function partOfModule(module: string, { keeps, probes, frees = [] }: Sequence): string[] {
  const others = [
    `${module}/c:* ${module}/t:$* %d`,
    ...keeps.map((instance) => `${module}/c:${instance} %d`),
  ];
  return [
    `expose -evert -sep __ ${others.join(' ')}`,
    `hierarchy -check -top ${MITER}`,
    'proc -norom -noopt',
    `${NO_CONTRADICTION} ${MITER} %n`,
    'opt_expr -keepdc',
    'memory_collect',
    'memory_map',
    `setattr -unset init ${MITER} %n`,
    'flatten',
    `cd ${MITER}`,
    ...Object.entries(probes).map(
      ([wire, signal]) => `connect -nomap -nounset -set ${wire} subject.${signal}`,
    ),
    ...frees.map((signal) => `cutpoint w:subject.${signal}`),
    'setundef -undriven -zero',
    'opt_expr -keepdc',
    // The solver would take minutes to see that two tables are the same.
    'opt_merge -keepdc',
    'opt_clean',
    NO_CONTRADICTION,
  ];
}

function scriptFor(proof: Proof, module: string): string[] {
  const { sequence } = proof;
  return [
    ...(sequence ? partOfModule(module, sequence) : wholeModule()),
    `tee -q -o ${WITNESS_LOG} ${solverFor(sequence)} -set witnessed 1 w:assumed w:witnessed %u %ci*`,
    ...batchesOf(proof).map((batch) => commandFor(batch, proof)),
  ];
}

function explainCheck(module: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof InputError && error.message.includes("'check -assert'"))) throw error;
    throw new InputError(
      `${module} has a loop, a second driver or an undriven wire, so nothing can be proved of it.`,
    );
  };
}

/** Values that break a claim, or null if there are none. */
async function solve(proof: Proof, subject: VerilogSource, options: YosysOptions): Promise<Values | null> {
  const source = {
    ...subject,
    top: MITER,
    files: { ...subject.files, [RULES_FILE]: miterText(proof, subject.top) },
  };
  const logs = batchesOf(proof).map(logOf);
  const job = { script: scriptFor(proof, subject.top), outputs: [WITNESS_LOG, ...logs] };
  const { files } = await runOnVerilog(stageVerilog(source), job, options).catch(explainCheck(subject.top));
  if (!files[WITNESS_LOG].includes(MODEL_FOUND)) {
    throw new ToolError(
      `No board meets the assumptions of the proof "${proof.name}", so it would prove nothing.`,
    );
  }
  const failure = logs.map((log) => files[log]).find((log) => !log.includes(NO_MODEL));
  if (failure === undefined) return null;
  const rows = [...failure.matchAll(MODEL_ROW)];
  if (rows.length === 0) throw new ToolError(`The solver gave no verdict on the proof "${proof.name}".`);
  return new Map(rows.map(([, wire, bits]) => [wire, BigInt(`0b${bits}`)]));
}

/** The solver's first board is a crowded one, so a failure is looked for again among boards with few men. */
async function solveForReaders(
  proof: Proof,
  subject: VerilogSource,
  options: YosysOptions,
): Promise<Values | null> {
  const values = await solve(proof, subject, options);
  if (!values) return null;
  const claims = proof.claims.filter(({ output }) => (values.get(`wrong_${output}`) ?? 0n) !== 0n);
  const sparse = { ...proof, claims, assumptions: [...proof.assumptions, FEW_MEN], witness: TRUE };
  return (await solve(sparse, subject, options)) ?? values;
}

/** Cached by the text of the rules and of the modules that the proof is about. */
export async function prove(
  proof: Proof,
  rtl: VerilogSource,
  options: EmitOptions & YosysOptions = {},
): Promise<ProofResult> {
  const module = verilogName(proof.module, options);
  const subject = sourcesOf(rtl, module);
  const key = { kind: 'proof', code: import.meta.url, inputs: [proof, subject, await yosysVersion(options)] };
  const solution = (): Promise<Values | null> => solveForReaders(proof, subject, options);
  // Only the built-in Yosys is kept from the rest of the disk.
  const values = await (options.native && mayReadOtherFiles(subject) ? solution() : cached(key, solution));
  return {
    name: proof.name,
    holds: values === null,
    module,
    statement: proof.says,
    assumptions: proof.assumptions.map(({ says }) => says),
    counterexample: values && counterexampleOf(proof, values),
  };
}
