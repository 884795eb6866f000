import { mux } from '../../../../compiler/hdl/index.ts';
import type { Context, Option } from './option.ts';

/** A reply to check costs no depth. */
export function checkExtension({ m, node, inCheck, is }: Context): Option {
  const { extending } = m.name({ extending: is.searching.and(inCheck).unless(is.atRoot) });
  return { child: (frame) => ({ ...frame, depth: mux(extending, node.depth, frame.depth) }) };
}
