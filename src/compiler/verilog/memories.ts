/** A memory's declaration, and what it holds at power-up. */
import { constantName } from '../hdl/names.ts';
import type { Memory } from '../hdl/netlist.ts';
import type { Names } from './names.ts';
import { block, comment, indent, inRows, literal, range, SHORT_LINE } from './text.ts';

/** Yosys's time to unroll a loop grows with the square of its length, and passes ten minutes at 16,384 words. */
const MAX_UNROLLED_ZEROS = 1024;
const TOKEN_ZEROS = 64;
/** The same goes for the length of one `initial` block. */
const WORDS_A_BLOCK = 64;
/** Quartus gives up on a loop after 5,000 rounds, and Vivado after 65,536. */
const LONGEST_LOOP = 4096;

/** Words that are narrow enough to stand in rows are copied from a constant, so many at a time. */
const WIDEST_IN_ROWS = 64;
const FEWEST_IN_ROWS = 8;
const WORDS_A_CONSTANT = 256;

function counting(counter: string, from: number, to: number, step: number = 1): string {
  return `for (${counter} = ${from}; ${counter} < ${to}; ${counter} = ${counter} + ${step})`;
}

function initialLoop(head: string, body: readonly string[]): string[] {
  const line = `initial ${head} ${body.join(' ')}`;
  return body.length === 1 && line.length <= SHORT_LINE ? [line] : [`initial ${head}`, ...indent(body)];
}

function zeroLoops(
  { name, width, depth, contents, blockRam, writes }: Memory,
  word: string,
  names: Names,
): string[] {
  const clear = (address: string): string => `${name}[${address}] = ${literal(0n, width)};`;
  const upTo = (end: number): string[] => initialLoop(counting(word, contents.length, end), [clear(word)]);
  const inPages = (first: number): string[] => {
    const page = names.fresh(`${name}_page`);
    const inner = [counting(word, 0, LONGEST_LOOP), ...indent([clear(`${page} + ${word}`)])];
    return [`integer ${page};`, ...initialLoop(counting(page, first, depth, LONGEST_LOOP), inner)];
  };
  const firstPage = Math.ceil((contents.length + 1) / LONGEST_LOOP) * LONGEST_LOOP;
  const whole = depth <= firstPage ? upTo(depth) : [...upTo(firstPage), ...inPages(firstPage)];
  if (depth - contents.length <= MAX_UNROLLED_ZEROS || !blockRam || writes.length === 0) return whole;
  // Given no zeros at all, Yosys would take a bit that is only ever written as 1 for a constant.
  return [
    '`ifdef YOSYS',
    ...comment('Block RAM starts as zeros where it is given no value, and Yosys is slow to unroll a loop.'),
    ...upTo(contents.length + TOKEN_ZEROS),
    '`else',
    ...whole,
    '`endif',
  ];
}

function inBlocks(count: number, size: number, linesOf: (first: number, end: number) => string[]): string[] {
  return Array.from({ length: Math.ceil(count / size) }, (_, index) =>
    linesOf(index * size, Math.min((index + 1) * size, count)),
  ).flat();
}

function wordByWord({ name, width, contents, listing }: Memory): string[] {
  const linesFor = (word: bigint, address: number): string[] => [
    ...comment(listing?.[address]),
    `${name}[${address}] = ${literal(word, width)};`,
  ];
  return inBlocks(contents.length, WORDS_A_BLOCK, (first, end) =>
    block(
      'initial',
      contents.slice(first, end).flatMap((word, at) => linesFor(word, first + at)),
    ),
  );
}

function rowByRow({ name, width, contents }: Memory, word: string, names: Names): string[] {
  return inBlocks(contents.length, WORDS_A_CONSTANT, (first, end) => {
    const rows = names.fresh(constantName(name, `from_${first}`));
    const items = contents
      .slice(first, end)
      .map((value, at) => literal(value, width) + (first + at + 1 < end ? ',' : ''));
    return [
      `localparam [${(end - first) * width - 1}:0] ${rows} = {`,
      ...indent(inRows(items)),
      '};',
      ...initialLoop(counting(word, first, end), [
        `${name}[${word}] = ${rows}[${width} * (${end - 1} - ${word}) +: ${width}];`,
      ]),
    ];
  });
}

export function memoryDeclaration(memory: Memory, names: Names): string[] {
  const { name, width, depth, contents, blockRam, listing } = memory;
  const hasRows = listing === undefined && width <= WIDEST_IN_ROWS && contents.length >= FEWEST_IN_ROWS;
  // Yosys would make registers of a memory whose addresses are constant, and two processes would drive one of them.
  const attributes = [
    ...(blockRam ? ['ram_style = "block"'] : []),
    ...(memory.writes.length > 1 ? ['nomem2reg'] : []),
  ];
  const word = names.fresh(`${name}_i`);
  return [
    `${attributes.length > 0 ? `(* ${attributes.join(', ')} *) ` : ''}reg ${range(width)}${name} [0:${depth - 1}];`,
    ...(hasRows || contents.length < depth ? [`integer ${word};`] : []),
    ...(hasRows ? rowByRow(memory, word, names) : wordByWord(memory)),
    ...(contents.length < depth ? zeroLoops(memory, word, names) : []),
  ];
}
