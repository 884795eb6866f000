/** Runs a student's TypeScript, and gives its circuit as plain data. Call it only in a worker that can be stopped. */
import { transform } from 'sucrase';
import * as hdl from '../../../compiler/hdl/index.ts';
import type { Netlist } from '../../../compiler/hdl/netlist.ts';
import { Site } from '../../../compiler/hdl/site.ts';
import { DIRECTIONS } from '../../../machine/chess/squares.ts';
import { defineTerm, weight } from '../../../machine/evaluation/term.ts';
import { ports } from '../../../machine/ports/replaceable.ts';
import { Piece, Score, Side } from '../../../machine/signals/chess.ts';
import type { Exercise } from './exercise.ts';
import type { Mistake } from './refusal.ts';

export type Built = { readonly netlist: Netlist } | { readonly mistakes: readonly Mistake[] };

/** What stack frames call the student's code. */
const FILE = '/workshop/answer.ts';
const MODULES = new Map<string, object>([
  ['cassius', { DIRECTIONS, defineTerm, Piece, ports, Score, Side, weight }],
  ['cassius/hdl', hdl],
]);

function imported(name: string): object {
  const module = MODULES.get(name);
  if (module === undefined)
    throw new Error(`An answer can import only ${[...MODULES.keys()].join(' and ')}, not ${name}.`);
  return new Proxy(module, {
    get(target, key): unknown {
      if (key in target || key === '__esModule') return Reflect.get(target, key);
      throw new Error(`${name} has no ${String(key)} in the workshop.`);
    },
  });
}

type Script = (require: typeof imported, exports: object) => void;

function defaultExportOf(code: string): unknown {
  const script = transform(code, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code;
  const exports: { default?: unknown } = {};
  // Every line keeps its number.
  ((0, eval)(`(function (require, exports) {${script}\n})\n//# sourceURL=${FILE}`) as Script)(
    imported,
    exports,
  );
  if (exports.default === undefined) throw new Error('The answer needs an "export default".');
  return exports.default;
}

function mistakesIn(error: unknown): Mistake[] {
  const lineOf = (source: hdl.Problem['source']): number | null =>
    source?.file === FILE ? source.line : null;
  if (error instanceof hdl.HdlError) {
    return error.problems.map(({ path, message, fix, source }) => ({
      line: lineOf(source),
      message: `${path && `${path}: `}${message}. Fix: ${fix}`,
    }));
  }
  if (!(error instanceof Error)) return [{ line: null, message: `The code threw ${String(error)}.` }];
  const syntax = error instanceof SyntaxError ? /^(.*) \((\d+):\d+\)$/s.exec(error.message) : null;
  if (syntax) return [{ line: Number(syntax[2]), message: syntax[1] }];
  return [{ line: lineOf(new Site(error).culprit), message: error.message }];
}

export function buildAnswer({ moduleOf }: Exercise, code: string): Built {
  try {
    const answer = defaultExportOf(code);
    // `elaborate` checks what it is given.
    return { netlist: hdl.elaborate(moduleOf ? moduleOf(answer) : (answer as hdl.ModuleDefinition)) };
  } catch (error) {
    return { mistakes: mistakesIn(error) };
  }
}
