import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { loadDesign } from '../../../src/host/device/designFile.ts';
import { packageRoot } from '../../../src/platform/files.ts';
import { runProgram } from '../../../src/platform/processes.ts';
import { folderWith } from './support.ts';

const JSON_TEXT = '{\n  "name": "Zoë",\n  "search": { "killers": false }\n}';

test.for([
  ['plain.json', JSON_TEXT],
  ['bom and crlf.JSON', `\ufeff${JSON_TEXT.replaceAll('\n', '\r\n')}\r\n`],
  ['utf16.json', Buffer.from(`\ufeff${JSON_TEXT}`, 'utf16le')],
  ['utf16be.json', Buffer.from(`\ufeff${JSON_TEXT}`, 'utf16le').swap16()],
  ['module.ts', `export default ${JSON_TEXT} as const;`],
  ['module.js', `export default ${JSON_TEXT};`],
] as const)('%s is read', async ([name, contents]) => {
  const { parameters } = await loadDesign(join(folderWith({ [name]: contents }), name));
  expect(parameters).toMatchObject({ name: 'Zoë', search: { killers: false } });
});

test('a saved design is the design that was saved', async () => {
  const preset = await loadDesign('brutus');
  const folder = folderWith({ 'design.json': JSON.stringify(preset.parameters) });
  expect((await loadDesign(join(folder, 'design.json'))).hash).toBe(preset.hash);
});

test.for([
  [
    'a.json',
    '{\n"name": "x",\n"search": {"killers": no}\n\n}',
    /a\.json:3: not valid JSON: invalid symbol at "no"/,
  ],
  ['a.json', '{\r\n"name": "x",\r\n}\r\n', /a\.json:3: not valid JSON/],
  ['a.json', '{\n"name": "x\n,"link": {}\n}', /a\.json:2: not valid JSON/],
  ['a.json', '{\n"name": "x"\n\n', /a\.json:2: not valid JSON/],
  ['a.json', ' \n', /a\.json: the file is empty/],
  ['a.json', '{"search": {"kilers": true}}', /a\.json: search\.kilers.*killers/],
  ['a.json/inner', '', /Cannot read the design .*a\.json: it is a folder/],
  ['a.ts', 'export const design = {};', /a\.ts: there is no default export/],
  ['a.ts', "throw new Error('out of rooks');", /a\.ts(:1)?: out of rooks/],
] as const)('%s holding %j is refused', async ([name, contents, message]) => {
  const loading = loadDesign(join(folderWith({ [name]: contents }), name.split('/')[0]));
  await expect(loading).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

test('a name that is neither a preset nor a file is refused', async () => {
  await expect(loadDesign('brutos')).rejects.toThrow(/There is no design "brutos". Name a preset \(brutus/);
  await expect(loadDesign('absent.ts')).rejects.toThrow(
    'Cannot read the design absent.ts: no such file or folder.',
  );
});

test("outside the test runner, a design in a CommonJS folder shares the host's modules", async () => {
  const ours = (path: string) => JSON.stringify(pathToFileURL(join(packageRoot, 'src', path)).href);
  const folder = folderWith({
    'package.json': '{ "type": "commonjs" }',
    'part.ts': `import { PRESETS } from ${ours('machine/design/presets.ts')};
      export const shared: boolean = PRESETS === globalThis.hostPresets;`,
    'design.ts': "import { shared } from './part.ts';\nexport default { name: `shared ${shared}` };",
    'plain.js': "export default { name: 'plain' };",
    'broken.ts': '\nexport default { name: };',
    'throws.ts': "type Unused = 1;\n\nimport 'cassius';\nthrow new Error('no rooks');",
    'host.mjs': `import { loadDesign } from ${ours('host/device/designFile.ts')};
      import { PRESETS } from ${ours('machine/design/presets.ts')};
      globalThis.hostPresets = PRESETS;
      console.log((await loadDesign('design.ts')).parameters.name);
      console.log((await loadDesign('plain.js')).parameters.name);
      await loadDesign('broken.ts').catch((error) => console.log(error.message));
      await loadDesign('throws.ts').catch((error) => console.log(error.message));`,
  });
  const args = ['--import', import.meta.resolve('tsx/esm'), 'host.mjs'];
  const { stdout, stderr } = await runProgram(process.execPath, args, { cwd: folder });
  expect(stdout).toMatch(
    /^shared true\nplain\nbroken\.ts: .*broken\.ts:2:\d+: .*Unexpected "}"\nthrows\.ts:4: no rooks\n$/,
  );
  expect(stderr).toBe('');
});
