/** Making the signals behind ports, wires and registers. */
import { constant, split, totalWidth, type Node, type Signal } from './node.ts';
import type { Connection, Scope } from './scope.ts';
import type { Leaf, Shape, Value } from './shape.ts';
import type { Site } from './site.ts';

export type Traits = Omit<Signal, 'op' | 'scope'>;

/** A signal of no bits is a constant, and never reaches the Verilog. */
export function declareSignal(scope: Scope, traits: Traits): Node {
  if (traits.width === 0) return constant(0n, 0);
  // Field by field, so that all signals have one layout in memory: a core has tens of thousands.
  const { role, name, width, site, doc, inline, definition, fallback, isImplied, resetValue, initial } =
    traits;
  const signal: Signal = {
    op: 'signal',
    scope,
    role,
    name,
    width,
    site,
    doc,
    inline,
    definition,
    fallback,
    isImplied,
    resetValue,
    initial,
  };
  scope.claimName(signal.name, signal.site);
  scope.signals.add(signal);
  return signal;
}

export function leafName(name: string, path: readonly string[]): string {
  return path.length === 0 ? name : `${name}_${path.join('_')}`;
}

/** A value with one new signal for each leaf of its shape. The first carries the doc. */
export function declareValue<V extends Value>(
  scope: Scope,
  name: string,
  shape: Shape<V>,
  traitsOf: (leafIndex: number) => Omit<Traits, 'name' | 'width'>,
): V {
  const first = shape.leaves.findIndex(({ width }) => width > 0);
  return shape.wrap(
    shape.leaves.map(({ path, width }, index) => {
      const traits = traitsOf(index);
      const doc = index === first ? traits.doc : undefined;
      return declareSignal(scope, { ...traits, name: leafName(name, path), width, doc });
    }),
  );
}

/** One Verilog port of a shape: a scalar, or all the leaves of a vector. */
export interface PortLayout {
  readonly name: string;
  readonly direction: 'input' | 'output';
  readonly width: number;
  readonly leaves: readonly Leaf[];
}

/** The leaves of each Verilog port. Kept, since an array of squares asks for them 64 times. */
const portLeaves = new WeakMap<Shape, readonly Leaf[][]>();

function leavesByPort(shape: Shape): readonly Leaf[][] {
  const known = portLeaves.get(shape);
  if (known !== undefined) return known;
  const groups = new Map<string, Leaf[]>();
  for (const leaf of shape.leaves) {
    const key = leaf.path.slice(0, leaf.portDepth).join('.');
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(leaf);
  }
  portLeaves.set(shape, [...groups.values()]);
  return [...groups.values()];
}

/** The Verilog ports that a named port of the DSL becomes, least significant first. */
export function portLayout(name: string, shape: Shape, side: 'input' | 'output'): PortLayout[] {
  return leavesByPort(shape).map((leaves) => ({
    name: leafName(name, leaves[0].path.slice(0, leaves[0].portDepth)),
    direction: (side === 'input') === leaves[0].flipped ? 'output' : 'input',
    width: totalWidth(leaves),
    leaves,
  }));
}

export interface PortRequest {
  readonly name: string;
  readonly shape: Shape;
  readonly side: 'input' | 'output';
  readonly doc?: string;
  /** The instance whose port it is; missing for the module's own. */
  readonly instance?: string;
  readonly site: Site;
}

/** A port as a module's body sees it. What the body reads is one bus; what it drives, a wire a leaf. */
export function declarePort(scope: Scope, request: PortRequest, connections: Connection[]): Value {
  const { instance, site } = request;
  const prefix = instance === undefined ? '' : `${instance}_`;
  const nodes = portLayout(request.name, request.shape, request.side).flatMap((port, index) => {
    const { name, direction, width, leaves } = port;
    const doc = index === 0 ? request.doc : undefined;
    const connect = (parts: readonly Node[]): void => {
      if (width > 0) connections.push({ name, direction, signals: parts.filter((n) => n.op === 'signal') });
    };
    if ((direction === 'input') === (instance === undefined)) {
      const role = instance === undefined ? 'input' : 'instanceOutput';
      const bus = declareSignal(scope, { role, name: prefix + name, width, site, doc });
      connect([bus]);
      return split(bus, leaves);
    }
    const isVector = leaves[0].portDepth < leaves[0].path.length;
    if (isVector && instance === undefined) scope.claimName(name, site);
    const inline = isVector || instance !== undefined;
    const wires = leaves.map((leaf) => {
      const wireName = prefix + leafName(request.name, leaf.path);
      return declareSignal(scope, { role: 'wire', name: wireName, width: leaf.width, site, doc, inline });
    });
    connect(wires);
    return wires;
  });
  return request.shape.wrap(nodes);
}
