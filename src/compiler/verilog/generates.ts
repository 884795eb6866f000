/** A row, a grid or a tree as a `for` loop. */
import type { Generate, LoopBody } from '../hdl/netlist.ts';
import { onesOf } from '../hdl/node.ts';
import type { LoopLinks, Setting } from './links.ts';
import { comment, indent, partFrom, range } from './text.ts';

/** Writes a body that assigns its results to `targets`. */
export type BodyWriting = (
  body: LoopBody,
  targets: readonly string[],
) => { lines: string[]; childBitsRead?: LoopLinks['childBitsRead'] };

function loop(name: string, genvar: string, from: number, to: number, body: readonly string[]): string[] {
  return [
    `for (${genvar} = ${from}; ${genvar} < ${to}; ${genvar} = ${genvar} + 1) begin : ${name}`,
    ...indent(body),
    'end',
  ];
}

function gridLines(
  grid: Generate & { form: 'grid' },
  { genvar, outer }: Setting,
  write: BodyWriting,
): string[] {
  const { name, rows, columns, body } = grid;
  const targets = grid.results.map((bus, result) => {
    const { width } = body.cells[body.results[result]];
    if (rows * columns === 1) return outer.nameOf(bus);
    return partFrom(outer.nameOf(bus), width === 1 ? genvar : `${width} * ${genvar}`, width);
  });
  return loop(name, genvar, 0, rows * columns, write(body, targets).lines);
}

function treeLines(
  tree: Generate & { form: 'tree' },
  { genvar, names }: Setting,
  write: BodyWriting,
): string[] {
  const { name, leaves, leaf } = tree;
  const widths = leaf.results.map((net) => leaf.cells[net].width);
  const ofLeaf = write(leaf, tree.names);
  const ofBranch = leaves > 1 ? write(tree.branch, tree.names) : undefined;
  const partlyRead = tree.names.filter((_, result) =>
    (ofBranch?.childBitsRead?.get(result) ?? [0n]).some((bits) => bits !== onesOf(widths[result])),
  );
  return [
    ...comment(
      `Node 1 is the root. A branch ${genvar} joins the nodes 2${genvar} and 2${genvar} + 1, and the leaves start at ${leaves}.`,
    ),
    ...loop(name, genvar, 1, 2 * leaves, [
      ...tree.names.map((result, index) => `wire ${range(widths[index])}${result};`),
      `if (${genvar} >= ${leaves}) begin : leaf`,
      ...indent(ofLeaf.lines),
      ...(ofBranch ? ['end else begin : branch', ...indent(ofBranch.lines)] : []),
      'end',
      ...unusedSink(() => names.fresh(`${name}_unused`), partlyRead),
    ]),
  ];
}

export function generateLines(setting: Setting, write: BodyWriting): string[] {
  const { generate } = setting;
  return generate.form === 'grid' ? gridLines(generate, setting, write) : treeLines(generate, setting, write);
}

/** Linters take a signal with `unused` in its name as the place where bits are left unread on purpose. */
export function unusedSink(name: () => string, parts: readonly string[]): string[] {
  return parts.length === 0 ? [] : [`wire ${name()} = &{1'b0, ${parts.join(', ')}};`];
}
