/** The files that a design in code is made of. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { extname, resolve } from 'node:path';

const CODE_EXTENSIONS = ['.ts', '.mts', '.js', '.mjs'];

export function isCode(path: string): boolean {
  return CODE_EXTENSIONS.includes(extname(path).toLowerCase());
}

/** The design's own file and all that it imports, however indirectly, but for Cassius itself. */
export async function filesOfDesign(path: string): Promise<string[]> {
  const { build } = await import('esbuild');
  const files = new Set([resolve(path)]);
  // What cannot be bundled is for the loader to explain. The files that were reached are known all the same.
  await build({
    entryPoints: [resolve(path)],
    bundle: true,
    write: false,
    logLevel: 'silent',
    preserveSymlinks: true,
    platform: 'node',
    format: 'esm',
    external: ['cassius', 'cassius/*'],
    tsconfigRaw: {},
    plugins: [
      {
        name: 'list the files',
        setup: (bundler) => bundler.onLoad({ filter: /./ }, (file) => void files.add(file.path)),
      },
    ],
  }).catch(() => undefined);
  return [...files];
}

async function digestOfCode(file: string): Promise<string> {
  const { default: tokensOf } = await import('js-tokens');
  const hash = createHash('sha256');
  for (const { type, value } of tokensOf(readFileSync(file, 'utf8').replaceAll('\r\n', '\n'))) {
    if (!/Comment|WhiteSpace|LineTerminator/.test(type)) hash.update(`${value}\0`);
  }
  return hash.digest('hex');
}

/** Changes with a design's code, and not with its comments, its layout or its place on the disk. */
export async function codeDigest(path: string): Promise<string> {
  const digests = await Promise.all((await filesOfDesign(path)).map(digestOfCode));
  return createHash('sha256').update(digests.sort().join()).digest('hex').slice(0, 16);
}
