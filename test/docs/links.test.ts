import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/platform/files.ts';

const filesIn = (folder: string, ending: string) =>
  readdirSync(join(packageRoot, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
const textOf = (file: string) => readFileSync(join(packageRoot, file), 'utf8');
const proseOf = (page: string) => textOf(page).replace(/```.*?```/gs, '');
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const MANUAL = filesIn('docs', '.md');
const linksOf = (page: string) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    target: path === '' ? page : join(dirname(page), path),
    anchor,
  }));

test('every link leads to a file, and to a heading in it', () => {
  const links = ['README.md', 'CHANGELOG.md', ...MANUAL, ...filesIn('examples', '.md')].flatMap(linksOf);
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(packageRoot, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
  expect(links.length).toBeGreaterThan(100);
});

test('the index lists every page', () => {
  const index = join('docs', 'README.md');
  const listed = [index, ...linksOf(index).map(({ target }) => target)];
  expect(MANUAL.filter((page) => !listed.includes(page))).toEqual([]);
});

test('the pages that the source names, and the paths that the manual names, exist', () => {
  const named = [
    ...filesIn('src', '.ts').flatMap((file) => textOf(file).match(/docs\/[\w/-]+\.md/g) ?? []),
    ...MANUAL.flatMap((page) => textOf(page).match(/(?<=`)(src|test)\/[\w/.]+(?=`)/g) ?? []),
  ];
  expect(named.filter((path) => !existsSync(join(packageRoot, path)))).toEqual([]);
  expect(named.length).toBeGreaterThan(40);
});
