/** One netlist module as Verilog text. */
import type { Module } from '../hdl/netlist.ts';
import { BodyWriter, type ModuleContext } from './body.ts';
import { Constants } from './constants.ts';
import { unusedSink } from './generates.ts';
import { layOut } from './layout.ts';
import { Names } from './names.ts';
import { commaSeparated, comment, indent, paragraphs, range } from './text.ts';

export function moduleText(
  module: Module,
  name: string,
  ofNetlist: Pick<ModuleContext, 'instanceHead' | 'isCase'>,
): string[] {
  const names = new Names(module);
  const constants = new Constants(module, names);
  const genvars = new Set<string>();
  const context = { ...ofNetlist, names, constants, genvars, isClocked: false };
  const writer = new BodyWriter(module, context, new Set(module.ports.map(({ net }) => net)));
  const logic = writer.paragraphs();
  const outputs = new Set(module.ports.flatMap(({ direction, net }) => (direction === 'output' ? net : [])));
  const body = paragraphs([
    ...constants.paragraphs,
    genvars.size > 0 ? [`genvar ${[...genvars].join(', ')};`] : [],
    ...logic,
    unusedSink(() => names.fresh('unused'), [...writer.unread(outputs), ...constants.unread]),
  ]);
  const ports = module.ports.map(({ name: port, direction, width, net }) => {
    const { op, doc } = writer.plan.cells[net];
    return [
      ...comment(doc),
      `${direction.padEnd(6)} ${op === 'variable' ? 'reg ' : 'wire'} ${range(width)}${port}`,
    ];
  });
  return layOut([
    ...comment(module.doc),
    `module ${name} (`,
    ...indent(commaSeparated(ports)),
    ');',
    ...indent(body),
    'endmodule',
  ]);
}
