/**
 * Every ```ts block of the docs is compiled, and run. A block is a module of its own; if it has no imports, it is
 * given the public names that it uses. A first line such as `// design.ts` lets later blocks import it.
 */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { resolveDesign } from '../../src/machine/design/design.ts';
import { packageRoot, removeQuietly, writeWholeFiles } from '../../src/platform/files.ts';
import { blocksOf } from './blocks.ts';

const ENTRY_POINTS = { cassius: await import('cassius'), 'cassius/hdl': await import('cassius/hdl') };
const PAGES = [
  ...readdirSync(packageRoot).filter((name) => name === 'README.md'),
  ...readdirSync(join(packageRoot, 'docs'), { recursive: true, encoding: 'utf8' }).flatMap((name) =>
    name.endsWith('.md') ? `docs/${name}` : [],
  ),
];
// Inside the project, so that the blocks find its packages.
const scratch = join(packageRoot, 'build', `docs-${process.pid}`);
afterAll(() => removeQuietly(scratch));

function withImports(code: string) {
  if (/^import /m.test(code)) return code;
  const isWanted = (name: string) =>
    new RegExp(`(?<![.\\w])${name}\\b`).test(code) && !new RegExp(`(const|function) ${name}\\b`).test(code);
  const imports = Object.entries(ENTRY_POINTS).map(
    ([entry, names]) => `import { ${Object.keys(names).filter(isWanted)} } from '${entry}'; `,
  );
  return imports.join('') + code;
}

const blocks = PAGES.flatMap((page) => {
  const files: Record<string, string> = {};
  return blocksOf(join(packageRoot, page))
    .filter(({ language }) => language === 'ts')
    .map(({ code, line, file = 'block.ts' }) => {
      const folder = join(scratch, `${page}-${line}`);
      files[file] = withImports(code);
      writeWholeFiles(folder, files);
      return { place: `${page}:${line}`, path: join(folder, file), hasTests: code.includes("from 'vitest'") };
    });
});

test('every block compiles', () => {
  const { config } = ts.readConfigFile(join(packageRoot, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, packageRoot);
  const program = ts.createProgram(
    blocks.map(({ path }) => path),
    options,
  );
  const faults = blocks.flatMap(({ place, path }) => {
    const source = program.getSourceFile(path)!;
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(
      ({ messageText }) => `${place}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    );
  });
  expect(faults).toEqual([]);
  expect(blocks.length).toBeGreaterThan(8);
});

for (const { place, path } of blocks.filter(({ hasTests }) => hasTests)) describe(place, () => import(path));

test.for(blocks.filter(({ hasTests }) => !hasTests))('$place runs', async ({ path }) => {
  vi.spyOn(console, 'log').mockImplementation(() => undefined);
  const { default: design } = await import(path);
  if (design !== undefined) expect(resolveDesign(design).hash).toHaveLength(16);
});
