/** Walks over graphs of any depth: the stack is an array, never the call stack. */

export type Edges = (vertex: number) => readonly number[];

export interface Visitor {
  /** False skips the vertex. */
  enter(vertex: number, parent: number | undefined): boolean;
  leave(vertex: number, parent: number | undefined): void;
}

export function depthFirst(roots: Iterable<number>, edges: Edges, visitor: Visitor): void {
  const stack: { vertex: number; targets: readonly number[]; done: number }[] = [];
  const visit = (vertex: number): void => {
    if (visitor.enter(vertex, stack.at(-1)?.vertex)) stack.push({ vertex, targets: edges(vertex), done: 0 });
  };
  for (const root of roots) {
    visit(root);
    while (stack.length > 0) {
      const top = stack[stack.length - 1];
      if (top.done < top.targets.length) {
        visit(top.targets[top.done++]);
      } else {
        stack.pop();
        visitor.leave(top.vertex, stack.at(-1)?.vertex);
      }
    }
  }
}

/** Every vertex that the roots reach, each after its targets. `onLoop` is told the vertices of a loop. */
export function postorder(
  roots: Iterable<number>,
  edges: Edges,
  onLoop?: (loop: number[]) => never,
): number[] {
  const order: number[] = [];
  const finished = new Map<number, boolean>();
  const path: number[] = [];
  depthFirst(roots, edges, {
    enter(vertex) {
      const state = finished.get(vertex);
      if (state === false) onLoop?.(path.slice(path.indexOf(vertex)));
      if (state !== undefined) return false;
      finished.set(vertex, false);
      path.push(vertex);
      return true;
    },
    leave(vertex) {
      finished.set(vertex, true);
      path.pop();
      order.push(vertex);
    },
  });
  return order;
}

/** The strongly connected components, each after those that it points to, by Tarjan's method. */
export function components(count: number, roots: Iterable<number>, edges: Edges): number[][] {
  const found: number[][] = [];
  const open: number[] = [];
  // A vertex's place in `open`, from 1; 0 before it is seen; past every place once it is in a component.
  const place = new Int32Array(count);
  const lowest = new Int32Array(count);
  depthFirst(roots, edges, {
    enter(vertex, parent) {
      if (place[vertex] === 0) {
        lowest[vertex] = place[vertex] = open.push(vertex);
        return true;
      }
      if (parent !== undefined) lowest[parent] = Math.min(lowest[parent], place[vertex]);
      return false;
    },
    leave(vertex, parent) {
      if (parent !== undefined) lowest[parent] = Math.min(lowest[parent], lowest[vertex]);
      if (lowest[vertex] !== place[vertex]) return;
      const members = open.splice(place[vertex] - 1);
      for (const member of members) place[member] = count + 1;
      found.push(members);
    },
  });
  return found;
}
