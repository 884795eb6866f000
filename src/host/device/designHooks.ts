/**
 * A hook for Node's module loader. A design and the files beside it that use `import` or `export` are ES
 * modules whatever their package.json says, since as CommonJS they would get a second copy of the DSL.
 */
import { readFileSync } from 'node:fs';
import type { ResolveHook } from 'node:module';

/** Marks the URL of a design file. */
export const DESIGN_QUERY = 'cassius-design';

const designModules = new Set<string>();

function isEsModule(url: URL): boolean {
  return /\.[jt]s$/.test(url.pathname) && /(^|;)\s*(import|export)[\s{*]/m.test(readFileSync(url, 'utf8'));
}

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  const resolved = await nextResolve(specifier, context);
  const isBesideDesign = specifier.startsWith('.') && designModules.has(context.parentURL ?? '');
  if (!isBesideDesign && !specifier.includes(`?${DESIGN_QUERY}=`)) return resolved;
  // tsx hangs a query of its own on a module that it takes for CommonJS.
  const url = isBesideDesign ? resolved.url.replace(/(\.[jt]s)(\?|%3F).*$/, '$1') : resolved.url;
  designModules.add(url);
  return isEsModule(new URL(url)) ? { ...resolved, url, format: 'module' } : resolved;
};
