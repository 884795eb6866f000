/** TypeScript or Verilog in colour, with what is true in a cycle marked. */
import { el, type Content } from '../../../../platform/wording/markup.ts';
import { enumNamesOf } from '../../workshop/portValues.ts';

/** By a signal's name in the Verilog. */
type Values = ReadonlyMap<string, number>;

const KEYWORDS = new Set(
  'export const return function module endmodule input output wire assign localparam'.split(' '),
);
const PATH = String.raw`\b[A-Za-z_]\w*(?:\.\w+)*`;
/** A test of a kind or a side, as in `piece.kind.is('pawn')` or `piece_kind == KIND_PAWN`. */
const TEST = String.raw`${PATH}\.is(?:Not)?\([\w.', ]*\)|\b\w+ [=!]= [A-Za-z]\w*`;
/** A comment, a string, a test or a name; splitting on it leaves these at the odd places. */
const TOKEN = new RegExp(
  String.raw`(//.*|/\*[^]*?\*/|\x60[^\x60]{20,}?\x60(?=,)|(?<!\w)'.*?'|".*?"|${TEST}|${PATH})`,
);

const signalOf = (path: string): string => path.replace(/^io\./, '').replaceAll('.', '_');

function holds(subject: string, isNegated: boolean, operands: readonly string[], values: Values): boolean {
  const [value, names] = [values.get(signalOf(subject)), enumNamesOf(signalOf(subject))];
  const codes = operands.map(
    (operand) =>
      values.get(signalOf(operand)) ??
      names?.indexOf(operand.replace(/^(KIND|SIDE)_|'/g, '').toLowerCase()) ??
      -1,
  );
  return value !== undefined && !codes.includes(-1) && codes.includes(value) !== isNegated;
}

/** Only the signal at the start of a chain of calls is marked. A kind or a side is not true or false. */
function markedPath(path: string, values: Values): Content {
  const steps = path.split('.');
  const signal = steps
    .map((_, last) => steps.slice(0, last + 1).join('.'))
    .findLast((start) => values.has(signalOf(start)));
  if (signal === undefined || values.get(signalOf(signal)) === 0 || enumNamesOf(signalOf(signal)))
    return path;
  return [el('mark', {}, signal), path.slice(signal.length)];
}

function token(text: string, values: Values): Content {
  if (/^\/[/*]/.test(text)) return el('i', {}, text);
  if (/^['"`]/.test(text)) return el('q', {}, text);
  if (KEYWORDS.has(text)) return el('b', {}, text);
  const test = /^(.+?)(?:\.is(Not)?\(| (?:=|(!))= )([^)]*)/.exec(text);
  if (test === null) return markedPath(text, values);
  return holds(test[1], Boolean(test[2] ?? test[3]), test[4].split(/, */), values)
    ? el('mark', {}, text)
    : text;
}

export function markedSource(text: string, values: Values = new Map()): Content {
  return text.split(TOKEN).map((part, index) => (index % 2 === 1 ? token(part, values) : part));
}
