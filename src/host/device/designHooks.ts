/**
 * A hook for Node's module loader. A design and the TypeScript beside it are ES modules even in a folder
 * whose package.json does not say so, since as CommonJS they would get a second copy of the DSL.
 */
import type { ResolveHook } from 'node:module';

/** Marks the URL of a design file. */
export const DESIGN_QUERY = 'cassius-design';

const designModules = new Set<string>();

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  const resolved = await nextResolve(specifier, context);
  const isBesideDesign = specifier.startsWith('.') && designModules.has(context.parentURL ?? '');
  if (!isBesideDesign && !specifier.includes(`?${DESIGN_QUERY}=`)) return resolved;
  designModules.add(resolved.url);
  return /\.ts$/i.test(new URL(resolved.url).pathname) ? { ...resolved, format: 'module' } : resolved;
};
