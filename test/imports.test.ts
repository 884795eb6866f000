import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { OPTIONS } from '../src/machine/options/options.ts';
import { packageRoot } from '../src/platform/files.ts';

const source = join(packageRoot, 'src');
const files = readdirSync(source, { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.ts'),
);
const textOf = (file: string) => readFileSync(join(source, file), 'utf8');

/** In the DSL, a module's body takes a builder that takes modules, and a signal knows the scope that lists it. */
const mayCircleByType = (file: string) => file.startsWith(join('compiler', 'hdl'));

const IMPORTS = new Map(
  files.map((file) => {
    const statements = [...textOf(file).matchAll(/^(?:import|export) (type )?[^;]*?from '(\.[^']*)';/gm)];
    const counted = statements.filter(([, onlyTypes]) => !(onlyTypes && mayCircleByType(file)));
    return [file, counted.map(([, , path]) => join(dirname(file), path))];
  }),
);

function reachedFrom(file: string) {
  const reached = new Set(IMPORTS.get(file));
  for (const each of reached) IMPORTS.get(each)?.forEach((next) => reached.add(next));
  return reached;
}

test('no file imports itself, however indirectly', () => {
  expect(files.filter((file) => reachedFrom(file).has(file))).toEqual([]);
  expect(reachedFrom('index.ts').size).toBeGreaterThan(50);
});

test.for(OPTIONS.map(({ name }) => name))('%s is three files, which only the list imports', (name) => {
  const folder = join('machine', 'options', name) + sep;
  const [circuit, option, twin] = ['circuit.ts', 'option.ts', 'twin.ts'].map((file) => folder + file);
  expect(files.filter((file) => file.startsWith(folder)).sort()).toEqual([circuit, option, twin]);
  const importers = files.filter((file) => IMPORTS.get(file)!.some((path) => path.startsWith(folder)));
  expect(importers.sort()).toEqual([join('machine', 'options', 'list.ts'), option].sort());
});
