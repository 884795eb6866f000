import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rtlOf } from '../../../src/host/device/rtl.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { packageRoot, temporaryFolder } from '../../../src/platform/files.ts';
import { runProgram } from '../../../src/platform/processes.ts';

const stock = rtlOf(resolveDesign({})).files;

test.for([
  ['material', { knight: { middlegame: 331 } }],
  ['bishopPair', { pair: { endgame: 87 } }],
] as const)("changing a weight of %s changes only that term's module and the hash's", ([term, weights]) => {
  const { files } = rtlOf(resolveDesign({ evaluator: { terms: { [term]: weights } } }));
  expect(Object.keys(files)).toEqual(Object.keys(stock));
  const changed = Object.keys(files).filter((name) => files[name] !== stock[name]);
  expect(changed.sort()).toEqual(['cassius_identity.v', `cassius_term_${term}.v`]);
});

test('separate processes write the same bytes, whatever their locale and time zone', async () => {
  const emit = async (env: Record<string, string>) => {
    const out = join(temporaryFolder(), 'rtl');
    const args = ['--import', 'tsx', 'src/app/cli/main.ts', 'emit', '--out', out];
    await runProgram(process.execPath, args, { cwd: packageRoot, env });
    return Object.fromEntries(readdirSync(out).map((name) => [name, readFileSync(join(out, name), 'utf8')]));
  };
  const first = await emit({ LC_ALL: 'C', TZ: 'UTC' });
  const second = await emit({ LC_ALL: 'tr_TR.UTF-8', TZ: 'Asia/Tokyo' });
  expect(Object.keys(second)).toEqual(Object.keys(first));
  expect(Object.keys(first).filter((name) => first[name] !== second[name])).toEqual([]);
  expect(Object.keys(stock).filter((name) => first[name] !== stock[name])).toEqual([]);
});
