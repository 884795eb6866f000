/** Microcode for people to read. It is made from the words, so it shows what the machine will do. */
import { COMPARISONS, FILTERED_OPERATIONS, TWO_BUS_OPERATIONS } from './assembler.ts';
import { decodeWord, type Microprogram, type Word } from './format.ts';

type Labels = Microprogram['labels'];

/** An address by the nearest label at or before it, such as `node+2`. */
export function placeOf(address: number, labels: Labels): string {
  const before = Object.entries(labels).filter(([, start]) => start <= address);
  const [label, start] = before.sort(([, one], [, other]) => one - other).at(-1) ?? ['entry', 0];
  return start === address ? label : `${label}+${address - start}`;
}

export function describeWord(word: Word, labels: Labels): string {
  const fields = decodeWord(word);
  const { alu, to, charm, board, event, condition, flow } = fields;
  const constant = (fields.constant << 16) >> 16;
  const [a, b] = [fields.a, fields.b].map((bus) => (bus === 'constant' ? String(constant) : bus));
  const applied = (name: string, twoBuses: readonly unknown[]): string =>
    twoBuses.includes(name) ? `${name}(${a}, ${b})` : `${name}(${a})`;
  const result = alu === 'pass' ? a : applied(alu, TWO_BUS_OPERATIONS);
  const test = COMPARISONS.includes(condition) ? applied(condition, COMPARISONS) : condition;
  const guard =
    condition === 'always' && !fields.inverted ? '' : `${fields.inverted ? 'unless' : 'if'} ${test} `;
  const target = placeOf(fields.target, labels);
  const jump = {
    next: '',
    goto: `goto ${target}`,
    call: `call ${target}`,
    dispatch: `goto ${target} + ${a}`,
    return: 'return',
    halt: `halt ${fields.status}`,
  }[flow];
  const parts = [
    event !== 'none' && (event === 'leave' ? `leave ${result}` : event),
    fields.count === 1 && 'count',
    fields.push === 1 && `push ${a}`,
    to !== 'none' && `${to} := ${result}`,
    charm !== 'none' && (charm === 'threats' ? charm : applied(charm, FILTERED_OPERATIONS)),
    board !== 'none' && board,
    flow !== 'next' && guard + jump,
  ];
  return parts.filter((part) => part !== false).join('; ') || 'nothing';
}

/** A line for each label, and one for each word: its address, its bits and what it does. */
export function listingOf({ words, labels }: Microprogram): string {
  const lines = words.flatMap((word, address) => [
    ...Object.keys(labels)
      .filter((label) => labels[label] === address)
      .map((label) => `${label}:`),
    `${String(address).padStart(6)}  ${word}  ${describeWord(word, labels)}`,
  ]);
  return `${lines.join('\n')}\n`;
}
