/** Choosing by a loop's position costs no logic: each copy is wired to its own part of the bus. */
import { local, witnessOf, type Node, type Signal } from './node.ts';

/**
 * The element of `bus` that has the number `index`, if that is a loop's position and the bus comes from outside the
 * loop. The bus must have one for every copy.
 */
export function elementAt(bus: Node, width: number, index: Node): Node | undefined {
  if (index.op !== 'signal' || width === 0) return undefined;
  const { scope } = index;
  const position = scope.feeds.get(index);
  if (position?.kind !== 'position' || scope.encloses(witnessOf(bus)?.scope)) return undefined;
  if (position.count * width > bus.width) return undefined;
  const element: Signal = { op: 'signal', role: 'link', name: 'element', width, scope, site: index.site };
  scope.feeds.set(element, { kind: 'element', bus: local(bus), axis: position.axis });
  return element;
}
