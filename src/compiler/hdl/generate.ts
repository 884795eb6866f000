/** Rows, grids and trees. A body runs once, with its position as a value, and becomes a Verilog generate loop. */
import { declareSignal, leafName } from './declare.ts';
import type { Axis } from './netlist.ts';
import { bitsFor, constant, split, type Node, type Signal } from './node.ts';
import { UInt } from './numbers.ts';
import { abandon, Abandoned, runNow, Scope, type FeedRecord, type LoopBodyRecord } from './scope.ts';
import { checkValue, describeInput, isValue, NODES, packedNode, shapeOf } from './shape.ts';
import type { Like, Shape, Value } from './shape.ts';
import { Site } from './site.ts';
import { recordOf } from './struct.ts';
import { Vec } from './vec.ts';

/** Verilator unrolls no longer loop by default, and a tree has twice as many nodes as leaves. */
export const MAX_COPIES = 1024;

export type Results = Readonly<Record<string, Value>>;
/** Each result of all the copies, by their index. */
export type Gathered<R extends Results> = { readonly [K in keyof R]: Vec<R[K]> };

/** Which copy of a row this is. */
export interface RowPlace {
  readonly index: UInt;
  /** `value` as it is in the copy so many places on, or zero past either end. */
  neighbour<V extends Value>(value: V, distance: number): V;
}

/** Which copy of a grid this is. The index counts along the rows. */
export interface GridPlace {
  readonly index: UInt;
  readonly row: UInt;
  readonly column: UInt;
  /** `value` as it is in the copy so many rows and columns on, or zero past an edge. */
  neighbour<V extends Value>(value: V, step: { readonly rows?: number; readonly columns?: number }): V;
}

export interface GridSize {
  readonly rows: number;
  readonly columns: number;
}

export interface TreeBodies<R extends Results> {
  leaf(index: UInt): R;
  /** `lower` stands for the leaves with the lower indices. */
  branch(lower: NoInfer<R>, upper: NoInfer<R>): { readonly [K in keyof R]: Like<NoInfer<R>[K]> };
}

function checkCopies(signal: string, most: number, ...counts: readonly number[]): void {
  const odd = counts.findIndex((count) => !Number.isInteger(count) || count < 1);
  const total = odd < 0 ? counts.reduce((a, b) => a * b) : counts[odd];
  if (odd < 0 && total <= most) return;
  const fix = `give a whole number from 1 to ${most}; for more, put one loop inside another.`;
  abandon({ signal, message: `this loop cannot have ${describeInput(total)} copies`, fix });
}

function checkResults(results: unknown): void {
  if (typeof results !== 'object' || results === null || Array.isArray(results) || isValue(results)) {
    const message = `a loop's body must return an object of values, not ${describeInput(results)}`;
    abandon({ message, fix: 'return { name: value }, or {} for none.' });
  }
}

/** Runs a body, whose results give the loop's their shapes. */
function run<R extends Results>(scope: Scope, body: () => R): R {
  return Scope.enter(scope, () => {
    const results = runNow(body);
    checkResults(results);
    return recordOf(Object.keys(results), (key) => {
      checkValue(results[key], key);
      return shapeOf(results[key]).of(results[key] as Like<Value>);
    }) as R;
  });
}

function link(scope: Scope, name: string, width: number, feed: FeedRecord): Node {
  if (width === 0) return constant(0n, 0);
  const signal: Signal = { op: 'signal', role: 'link', name, width, scope, site: new Site() };
  scope.feeds.set(signal, feed);
  return signal;
}

function position(scope: Scope, axis: Axis, count: number): UInt {
  const shape = UInt(bitsFor(count - 1));
  return shape.wrap([link(scope, axis, shape.width, { kind: 'position', axis, count })]);
}

function neighbour<V extends Value>(
  scope: Scope,
  size: GridSize,
  value: V,
  rows: number,
  columns: number,
): V {
  const shape = shapeOf(value);
  if (!Number.isInteger(rows) || !Number.isInteger(columns)) {
    const message = `a neighbour cannot be ${describeInput(Number.isInteger(rows) ? columns : rows)} places away`;
    abandon({ message, fix: 'give a whole number.' });
  }
  if (Math.abs(rows) >= size.rows || Math.abs(columns) >= size.columns) return shape.zero;
  const nodes = Scope.enter(scope, () => shape.nodesOf(value));
  if (rows === 0 && columns === 0) return shape.wrap(nodes);
  return shape.wrap(
    nodes.map((node) =>
      link(scope, 'neighbour', node.width, { kind: 'neighbour', value: sent(scope, node), rows, columns }),
    ),
  );
}

/** Another copy can only read what has a name in this one. */
function sent(scope: Scope, definition: Node): Node {
  if (definition.op === 'signal' && definition.scope === scope && definition.role !== 'link')
    return definition;
  const known = [...scope.signals].find((signal) => signal.isImplied && signal.definition === definition);
  const traits = {
    role: 'wire',
    width: definition.width,
    definition,
    isImplied: true,
    site: new Site(),
  } as const;
  return known ?? declareSignal(scope, { ...traits, name: scope.freshName('sent', '') });
}

const isSignal = (node: Node): node is Signal => node.op === 'signal';
const hasBits = ({ width }: { readonly width: number }): boolean => width > 0;

export function grid<R extends Results>(
  outer: Scope,
  name: string,
  size: GridSize,
  body: (place: GridPlace) => R,
): Gathered<R> {
  const site = new Site();
  const { rows, columns } = size;
  checkCopies(name, MAX_COPIES, rows, columns);
  if (!outer.claimName(name, site)) throw new Abandoned();
  const scope = outer.inner(name);
  const results = run(scope, () =>
    body({
      index: position(scope, 'index', rows * columns),
      row: position(scope, 'row', rows),
      column: position(scope, 'column', columns),
      neighbour: (value, step) => neighbour(scope, size, value, step.rows ?? 0, step.columns ?? 0),
    }),
  );
  const buses: Node[] = [];
  const gathered = recordOf(Object.keys(results), (key) => {
    const shape = Vec(rows * columns, shapeOf(results[key]));
    const bus = declareSignal(outer, { role: 'link', name: key, width: shape.width, site });
    buses.push(bus);
    return shape.wrap(split(bus, shape.leaves));
  });
  const packed = Scope.enter(scope, () => Object.values(results).map(packedNode).filter(hasBits));
  const record = { name, results: buses.filter(isSignal), site };
  outer.generates.push({ ...record, form: 'grid', rows, columns, body: { scope, results: packed } });
  return gathered as Gathered<R>;
}

export function row<R extends Results>(
  outer: Scope,
  name: string,
  length: number,
  body: (place: RowPlace) => R,
): Gathered<R> {
  return grid(outer, name, { rows: 1, columns: length }, (place) =>
    body({ index: place.index, neighbour: (value, columns) => place.neighbour(value, { columns }) }),
  );
}

export function tree<R extends Results>(
  outer: Scope,
  name: string,
  leaves: number,
  bodies: TreeBodies<R>,
): R {
  const site = new Site();
  checkCopies(name, MAX_COPIES / 2, leaves);
  if (!outer.claimName(name, site)) throw new Abandoned();
  const nodeScope = outer.inner(name);
  const [leafScope, branchScope] = ['leaf', 'branch'].map((part) => {
    nodeScope.claimName(part, site);
    return nodeScope.inner(part);
  });
  const ofLeaf = run(leafScope, () => bodies.leaf(position(leafScope, 'index', leaves)));
  const keys = Object.keys(ofLeaf);
  const shapes: Record<string, Shape> = recordOf(keys, (key) => shapeOf(ofLeaf[key]));

  /** The results, with a node from `make` for each of their scalars that has bits. */
  const resultsFrom = (make: (scalar: string, width: number, index: number) => Node): R => {
    let index = 0;
    const nodesOf = (key: string): Node[] =>
      shapes[key].leaves.map(({ path, width }) =>
        width === 0 ? constant(0n, 0) : make(leafName(key, path), width, index++),
      );
    return recordOf(keys, (key) => shapes[key].wrap(nodesOf(key))) as R;
  };
  const scalarsOf = (results: R): Node[] => keys.flatMap((key) => results[key][NODES]).filter(hasBits);

  const names: string[] = [];
  const root = resultsFrom((scalar, width) => {
    nodeScope.claimName(scalar, site);
    names.push(scalar);
    return declareSignal(outer, { role: 'link', name: `${name}_${scalar}`, width, site });
  });
  const child = (side: 0 | 1): R =>
    resultsFrom((scalar, width, result) => link(branchScope, scalar, width, { kind: 'child', side, result }));
  const ofBranch = run(branchScope, () => {
    const given: Readonly<Record<string, unknown>> = bodies.branch(child(0), child(1));
    checkResults(given);
    return recordOf(keys, (key) => shapes[key].wrap(shapes[key].nodesOf(given[key], key))) as R;
  });
  const leaf: LoopBodyRecord = { scope: leafScope, results: scalarsOf(ofLeaf) };
  const branch: LoopBodyRecord = { scope: branchScope, results: scalarsOf(ofBranch) };
  const results = scalarsOf(root).filter(isSignal);
  outer.generates.push({ name, results, site, form: 'tree', leaves, names, leaf, branch });
  return root;
}
