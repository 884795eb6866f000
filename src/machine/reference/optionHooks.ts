/** Joins the twins of a design's options into one hook a step. A step that no option has keeps none. */
import { optionsOn, type SearchOptions } from '../options/options.ts';
import type { Searching, TwinHooks } from '../options/twin.ts';

type Hook<Name extends keyof TwinHooks> = NonNullable<TwinHooks[Name]>;

// Each step has a function of its own, so that V8 sees one callee at each call and inlines it.
export function hooksOf(search: SearchOptions, searching: Searching): TwinHooks {
  const twins = optionsOn(search).map(({ option, settings }) => option.twin(searching, settings));
  const join = <Name extends keyof TwinHooks>(
    name: Name,
    both: (first: Hook<Name>, second: Hook<Name>) => Hook<Name>,
  ): Hook<Name> | undefined => {
    const hooks = twins.map((twin) => twin[name]).filter((hook): hook is Hook<Name> => hook !== undefined);
    return hooks.length === 0 ? undefined : hooks.reduce(both);
  };
  return {
    begins: join('begins', (a, b) => (job, clock) => void [a(job, clock), b(job, clock)]),
    draws: join('draws', (a, b) => (ply, clock, pass) => a(ply, clock, pass) || b(ply, clock, pass)),
    // Both are asked, since each may keep something for the node's moves.
    concedes: join(
      'concedes',
      (a, b) => (ply, score, alpha) => [a, b].map((hook) => hook(ply, score, alpha)).includes(true),
    ),
    skipsCapture: join(
      'skipsCapture',
      (a, b) => (ply, piece, prey, defended) =>
        a(ply, piece, prey, defended) || b(ply, piece, prey, defended),
    ),
    appraises: join('appraises', (a, b) => (node) => a(node) || b(node)),
    extendsChildren: join('extendsChildren', (a, b) => (node) => a(node) || b(node)),
    reduction: join('reduction', (a, b) => (node, tried) => a(node, tried) + b(node, tried)),
    returns: join(
      'returns',
      (a, b) => (node, score, move) => void [a(node, score, move), b(node, score, move)],
    ),
  };
}
