/** The page's scripts: the page itself, the worker that runs the reference engine, and the workshop's. */
import { isBuiltin } from 'node:module';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import type { Design } from '../../../../machine/design/design.ts';
import { isStockTerm } from '../../../../machine/evaluation/terms/stockTerms.ts';
import { InputError } from '../../../../platform/errors.ts';
import { packageRoot } from '../../../../platform/files.ts';
import { ownModule } from '../../../../platform/fingerprint.ts';
import type { LoadedCircuit } from './circuits.ts';

const pathOf = (module: string): string => fileURLToPath(ownModule(new URL(module, import.meta.url)));

const PAGE = pathOf('../../../explorer/page/main.ts');
const WORKER = pathOf('../../../explorer/page/referenceWorker.ts');
const WORKSHOP = pathOf('../../../explorer/page/workshop/worker.ts');
/** As when Node loads a design, these are the copy that is running, whatever is installed beside the file. */
const ENTRY_POINTS = new Map([
  ['cassius', pathOf('../../../../index.ts')],
  ['cassius/hdl', pathOf('../../../../hdl.ts')],
]);

/** The only package that the reference engine and the designs need. */
const BUNDLED_PACKAGE = 'zod';
const IS_RESOLVING = 'resolving';

const isOurs = (path: string): boolean =>
  ['src', 'dist'].some((folder) => path.startsWith(join(packageRoot, folder) + sep));

/**
 * A design file may import the whole of Cassius, Node's side included, for the sake of one function. Our modules
 * do nothing by being loaded, so those that go unused are dropped, along with what they import.
 */
const dropUnused: Plugin = {
  name: 'drop-unused',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, async ({ path, importer, resolveDir, kind, pluginData }) => {
      if (pluginData === IS_RESOLVING) return null;
      const entryPoint = ENTRY_POINTS.get(path);
      if (entryPoint !== undefined) return { path: entryPoint, sideEffects: false };
      const isOurPackage = isOurs(importer) && !path.startsWith('.') && path !== BUNDLED_PACKAGE;
      if (isBuiltin(path) || isOurPackage) return { path, external: true, sideEffects: false };

      const found = await bundler.resolve(path, { importer, resolveDir, kind, pluginData: IS_RESOLVING });
      return isOurs(found.path) ? { path: found.path, sideEffects: false } : null;
    });
  },
};

async function bundle(options: BuildOptions): Promise<{ text: string; missing: string[] }> {
  const { outputFiles, metafile } = await build({
    ...options,
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    charset: 'utf8',
    logLevel: 'silent',
    write: false,
    metafile: true,
  });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
  return { text: outputFiles[0].text, missing: [...new Set(imports.map(({ path }) => path))] };
}

export async function pageScript(): Promise<string> {
  return (await bundle({ entryPoints: [PAGE] })).text;
}

export async function workshopScript(): Promise<string> {
  return (await bundle({ entryPoints: [WORKSHOP] })).text;
}

/** Only then does the reference need the design's file: a module that behaves as the stock one has no software. */
function hasOwnSoftware({ terms, searchTwin }: Design): boolean {
  return searchTwin !== undefined || terms.some(({ term }) => !isStockTerm(term));
}

function unfitForBrowser(files: readonly string[], cause: string): InputError {
  return new InputError(
    `${files.join(', ')}: the page runs this design's software in a browser, but ${cause}. ` +
      'Keep the design, and what it imports, free of Node; a JSON file can be imported.',
  );
}

export async function workerScript(loaded: readonly Omit<LoadedCircuit, 'circuit'>[]): Promise<string> {
  const files = loaded.filter(({ design }) => hasOwnSoftware(design)).map(({ source }) => source);
  const descriptions = loaded.map(({ source, design }) =>
    files.includes(source)
      ? `design${files.indexOf(source)}`
      : JSON.stringify({ ...design.parameters, ownParts: undefined }),
  );
  const contents = [
    `import { serveReference } from ${JSON.stringify(WORKER)};`,
    ...files.map((file, index) => `import design${index} from ${JSON.stringify(file)};`),
    `serveReference([${descriptions.join(', ')}]);`,
  ].join('\n');
  const options = {
    stdin: { contents, resolveDir: packageRoot },
    plugins: files.length > 0 ? [dropUnused] : [],
  };
  const { text, missing } = await bundle(options).catch((error: unknown) => {
    if (files.length === 0 || !(error instanceof Error)) throw error;
    throw unfitForBrowser(files, `it cannot be bundled (${error.message.replace(/^Build failed.*\n/, '')})`);
  });
  if (missing.length > 0) throw unfitForBrowser(files, `it needs ${missing.join(', ')}`);
  return text;
}
