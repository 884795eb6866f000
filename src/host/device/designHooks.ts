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
  // tsx hangs a query of its own on a module that it takes for CommonJS.
  const url = isBesideDesign ? resolved.url.replace(/\.ts(\?|%3F).*$/, '.ts') : resolved.url;
  designModules.add(url);
  return new URL(url).pathname.endsWith('.ts') ? { ...resolved, url, format: 'module' } : resolved;
};
