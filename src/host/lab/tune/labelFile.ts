/** An engine's scores, kept for the next run: a FEN, a tab, and centipawns for the side to move, or `none` for a mate. */
import { isRecord } from '../../../machine/design/validation.ts';
import { InputError } from '../../../platform/errors.ts';
import { type OutputFile, textKind } from '../../../platform/outputs.ts';
import { printable, quote } from '../../../platform/wording/printable.ts';
import { ResultLog } from '../resultLog.ts';

const FORMAT = 'cassius-labels';
const VERSION = 1;
const LABEL = /^(\S+ [wb] \S+ \S+ \d+ \d+)\s+(-?\d+|none)$/;

export const LABELS = textKind('a file of labels', new RegExp(`^\\s*\\{"format":"${FORMAT}"`));

/** Everything that decides a label, but the position. */
export interface Labeller {
  readonly engine: string;
  readonly options: readonly string[];
  readonly depth: number | null;
  readonly nodes: number | null;
}

export function openLabels(file: OutputFile, labeller: Labeller): ResultLog<number | null> {
  return new ResultLog<number | null>(file, {
    header: { format: FORMAT, version: VERSION, ...labeller },
    check(header, name) {
      const refuse = (cause: string): never => {
        throw new InputError(`${name}:1: ${cause}. Name another file with --labels.`);
      };
      if (!isRecord(header) || header.format !== FORMAT) return refuse('this is not a file of labels');
      if (header.version !== VERSION) refuse(`this release reads labels of version ${VERSION} only`);
      for (const [key, wanted] of Object.entries(labeller)) {
        const [theirs, ours] = [header[key] ?? null, wanted].map((value) => printable(JSON.stringify(value)));
        if (theirs !== ours) refuse(`these labels were made with ${key} ${theirs}, not ${ours}`);
      }
    },
    read(line, mayBeTorn) {
      const match = mayBeTorn ? null : LABEL.exec(line);
      return match ? [match[1], match[2] === 'none' ? null : Number(match[2])] : undefined;
    },
    write: (fen, score) => `${fen}\t${score ?? 'none'}`,
    describeDamage: (line) => `${quote(line)} is not a FEN and a score.`,
    flushes: false,
  }).begin();
}
