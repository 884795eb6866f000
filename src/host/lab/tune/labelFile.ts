/**
 * An engine's scores, kept for the next run. The first line is JSON that says whose they are. Each further line is
 * a FEN, a tab, and centipawns for the side to move or `none`. Lines are only ever added, so a run can be resumed.
 */
import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import { printable, quote } from '../../../machine/chess/notationError.ts';
import { isRecord } from '../../../machine/design/validation.ts';
import { InputError } from '../../../platform/errors.ts';
import { describeSystemError } from '../../../platform/files.ts';
import { type OutputFile, textKind } from '../../../platform/outputs.ts';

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

function parseHeader(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

export class LabelFile {
  private readonly path: string;
  private readonly scores = new Map<string, number | null>();

  /** Reads the file, or starts it. */
  constructor(file: OutputFile, labeller: Labeller) {
    const path = (this.path = file.path);
    const bytes =
      existsSync(path) && !file.isForeign ? this.attempt('read', () => readFileSync(path)) : Buffer.alloc(0);
    if (bytes.length === 0) {
      file.write(`${JSON.stringify({ format: FORMAT, version: VERSION, ...labeller })}\n`);
      return;
    }
    const [header, ...lines] = bytes.toString('utf8').split('\n');
    this.checkHeader(parseHeader(header.trim()), labeller);
    // A last line with no end may have been cut short by a crash.
    const unfinished = lines.pop();
    lines.forEach((line, index) => this.readLine(line.trim(), index + 2));
    if (unfinished === undefined) this.attempt('write', () => appendFileSync(path, '\n'));
    else if (unfinished !== '') this.attempt('write', () => truncateSync(path, bytes.lastIndexOf('\n') + 1));
  }

  /** Null if the engine saw a mate, and undefined if it has not been asked. */
  get(fen: string): number | null | undefined {
    return this.scores.get(fen);
  }

  add(fen: string, score: number | null): void {
    this.attempt('write', () => appendFileSync(this.path, `${fen}\t${score ?? 'none'}\n`));
    this.scores.set(fen, score);
  }

  private checkHeader(header: unknown, labeller: Labeller): void {
    const refuse = (cause: string): never => {
      throw new InputError(`${printable(this.path)}:1: ${cause}. Name another file with --labels.`);
    };
    if (!isRecord(header) || header.format !== FORMAT) return refuse('this is not a file of labels');
    if (header.version !== VERSION) refuse(`this release reads labels of version ${VERSION} only`);
    for (const [key, wanted] of Object.entries(labeller)) {
      const [theirs, ours] = [header[key] ?? null, wanted].map((value) => printable(JSON.stringify(value)));
      if (theirs !== ours) refuse(`these labels were made with ${key} ${theirs}, not ${ours}`);
    }
  }

  private readLine(line: string, number: number): void {
    if (line === '') return;
    const match = LABEL.exec(line);
    if (!match)
      throw new InputError(`${printable(this.path)}:${number}: ${quote(line)} is not a FEN and a score.`);
    this.scores.set(match[1], match[2] === 'none' ? null : Number(match[2]));
  }

  private attempt<T>(verb: string, act: () => T): T {
    try {
      return act();
    } catch (error) {
      throw new InputError(`Cannot ${verb} ${printable(this.path)}: ${describeSystemError(error)}.`, {
        cause: error,
      });
    }
  }
}
