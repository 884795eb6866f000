/** What only a real process shows. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { packageRoot } from '../../../src/platform/files.ts';
import { scratchFile } from './support.ts';

function start(...args: string[]) {
  const main = join(packageRoot, 'src/app/cli/main.ts');
  const child = spawn(process.execPath, [
    '--import',
    import.meta.resolve('tsx'),
    main,
    ...args,
    '--device',
    'model',
  ]);
  return {
    child,
    ending: Promise.all([once(child, 'close').then(([status]) => status), text(child.stderr)]),
  };
}

test('a closed pipe ends it quietly', async () => {
  const { child, ending } = start('eval', scratchFile('many.epd', `${START_FEN}\n`.repeat(5000)));
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ending).toEqual([141, '']);
});

test('Ctrl-C ends a search that would take for ever', async () => {
  const { child, ending } = start('search', '--depth', '40');
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect(await ending).toEqual([130, '']);
});

test('--first does not wait for standard input to end', async () => {
  const { child, ending } = start('eval', '-', '--first', '1', '--json');
  child.stdin.write(`${START_FEN}\n`);
  expect(JSON.parse(await text(child.stdout)).positions).toBe(1);
  expect(await ending).toEqual([0, '']);
});

test("XBoard's greeting is answered before the design is loaded", async () => {
  const { child, ending } = start(
    'engine',
    '--design',
    scratchFile('slow.ts', 'await new Promise(() => setInterval(() => {}, 1000));'),
  );
  child.stdin.write('xboard\nprotover 2\n');
  const [first] = await once(child.stdout, 'data', { signal: AbortSignal.timeout(30_000) }).finally(() =>
    child.kill(),
  );
  expect(String(first)).toBe('feature done=0\n');
  await ending;
});

test.each([
  ['xboard\nprotover 2\nping 1\n', /^feature done=0\n[^]*feature done=1\npong 1\n$/],
  ['isready\n', /^readyok\n$/],
  ['', /^$/],
])('the engine loses none of %j to that', async (input, answer) => {
  const { child, ending } = start('engine');
  child.stdin.end(input);
  expect(await text(child.stdout)).toMatch(answer);
  expect(await ending).toEqual([0, '']);
});
