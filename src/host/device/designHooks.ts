/**
 * Hooks for Node's module loader. A design and the files beside it that use `import` or `export` are ES
 * modules whatever their package.json says, since as CommonJS they would get a second copy of the DSL.
 * For the same reason `cassius` is the copy that is running, wherever the design is and whatever is installed there.
 */
import { readFileSync } from 'node:fs';
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';

/** Marks the URL of a design file. */
export const DESIGN_QUERY = 'cassius-design';

/** The URL of each of the package's entry points, by its name. */
export type EntryPoints = Readonly<Record<string, string>>;

const designModules = new Set<string>();
let entryPoints: EntryPoints = {};

export const initialize: InitializeHook<EntryPoints> = (data) => {
  entryPoints = data;
};

function isEsModule(url: URL): boolean {
  return /\.[jt]s$/.test(url.pathname) && /(^|;)\s*(import|export)[\s{*]/m.test(readFileSync(url, 'utf8'));
}

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  if (Object.hasOwn(entryPoints, specifier)) return nextResolve(entryPoints[specifier], context);
  const resolved = await nextResolve(specifier, context);
  const isBesideDesign = specifier.startsWith('.') && designModules.has(context.parentURL ?? '');
  if (!isBesideDesign && !specifier.includes(`?${DESIGN_QUERY}=`)) return resolved;
  // tsx hangs a query of its own on a module that it takes for CommonJS.
  const url = isBesideDesign ? resolved.url.replace(/(\.[jt]s)(\?|%3F).*$/, '$1') : resolved.url;
  designModules.add(url);
  return isEsModule(new URL(url)) ? { ...resolved, url, format: 'module' } : resolved;
};

const INLINE_MAP = /(?<=\/\/# sourceMappingURL=data:application\/json;base64,)[\w+/=]+(?=\s*$)/;

/** tsx's source maps escape a path twice, so an error would place a design in "my%20files". */
export const load: LoadHook = async (url, context, nextLoad) => {
  const loaded = await nextLoad(url, context);
  if (!designModules.has(url) || typeof loaded.source !== 'string') return loaded;
  const source = loaded.source.replace(INLINE_MAP, (encoded) => {
    const map = JSON.parse(Buffer.from(encoded, 'base64').toString()) as { sources: string[] };
    if (map.sources.length !== 1) return encoded;
    return Buffer.from(JSON.stringify({ ...map, sources: [url.replace(/\?.*/, '')] })).toString('base64');
  });
  return { ...loaded, source };
};
