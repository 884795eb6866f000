import type { Searching, TwinHooks } from '../twin.ts';

type Settings = Record<'depth' | 'after' | 'reduction', number>;

export function twin(_: Searching, { depth, after, reduction }: Settings): TwinHooks {
  return {
    reduction: (node, tried) => (node.mayPrune && node.depth >= depth && tried >= after ? reduction : 0),
  };
}
