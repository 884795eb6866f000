import type { TwinHooks } from '../twin.ts';

export function twin(): TwinHooks {
  return { extendsChildren: ({ inCheck, ply }) => inCheck && ply > 0 };
}
