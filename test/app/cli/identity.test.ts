/** Work resumes, and a worker is taken, only with the same player. */
import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../../src/platform/files.ts';
import { spawnProgram } from '../../../src/platform/processes.ts';
import { startServer } from '../../host/cluster/nats/server.ts';
import { fakeEngine, UCI_GREETING } from '../../host/lab/support.ts';
import { copyOfFixtures, fixture } from '../../support/fixtures.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const MATE_IN_ONE = scratchFile('openings.epd', '6rk/6pp/8/6N1/8/8/8/K7 w - -\n');
const MATCH = ['match', '--openings', MATE_IN_ONE, '--depth', '2', '--games', '2'];

async function expectRefusedAfter(change: () => void, args: string[], cause: string) {
  expect((await cassius(args)).status).toBe(0);
  expect(await cassius(args)).toMatchObject({ status: 0, stderr: expect.stringContaining('Resuming') });
  change();
  const { status, stderr } = await cassius(args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(`other settings:[^]*${cause}`)]);
}

test('a match does not resume with other microcode', async () => {
  const at = copyOfFixtures('trust');
  const args = [
    ...MATCH,
    '--design',
    at('microcode-before.json'),
    '--opponent-design',
    'pocket',
    '--pgn',
    at('a.pgn'),
  ];
  await expectRefusedAfter(
    () => copyFileSync(at('microcode-after.json'), at('microcode-before.json')),
    args,
    'microcode',
  );
});

test('an experiment does not resume with other software in a term, even in a file that the design imports', async () => {
  const at = copyOfFixtures('trust');
  writeFileSync(at('design.ts'), "export { default } from './twin-before.ts';\n");
  const args = ['experiment', 'depth', '--design', at('design.ts'), '--openings', MATE_IN_ONE];
  args.push('--depths', '1-2', '--games', '2', '--concurrency', '1', '--out', at('out'));
  await expectRefusedAfter(() => copyFileSync(at('twin-after.ts'), at('twin-before.ts')), args, 'software');
});

test('a comment in a design, or the ends of its lines, is no change', async () => {
  const at = copyOfFixtures('trust');
  const args = [
    ...MATCH,
    '--design',
    at('twin-before.ts'),
    '--opponent-design',
    'pocket',
    '--pgn',
    at('a.pgn'),
  ];
  await cassius(args);
  writeFileSync(
    at('twin-before.ts'),
    `// Mine.\n${readFileSync(at('twin-before.ts'), 'utf8')}`.replaceAll('\n', '\r\n'),
  );
  expect((await cassiusJson(args)).report.resumed).toBe(2);
});

test('a match does not resume with another book', async () => {
  const at = copyOfFixtures('released/55f01da');
  const args = [
    ...MATCH,
    '--option',
    `BookFile=${at('book.bin')}`,
    '--opponent-design',
    'pocket',
    '--pgn',
    at('a.pgn'),
  ];
  await expectRefusedAfter(
    () => copyFileSync(fixture('files/book-repeats.bin'), at('book.bin')),
    args,
    'files',
  );
});

test('a match does not resume with another build of the opponent', async () => {
  const { command } = fakeEngine({ ...UCI_GREETING, 'go*': 'echo bestmove g5f7' });
  const script = scratchFile('engine.sh', `exec ${command}\n`);
  const args = [...MATCH, '--opponent', `/bin/sh "${script}"`, '--pgn', scratchFile('a.pgn', '')];
  await expectRefusedAfter(() => appendFileSync(script, '# rebuilt\n'), args, 'files');
});

test("a worker is taken only with the same software in its design's terms", async (context) => {
  const { url } = await startServer(context);
  const [before, after] = ['before', 'after'].map((name) => fixture(`trust/twin-${name}.ts`));
  const main = ['--import', import.meta.resolve('tsx'), join(packageRoot, 'src/app/cli/main.ts')];
  const worker = await spawnProgram(process.execPath, [
    ...main,
    'worker',
    '--nats',
    url,
    '--device',
    'model',
    '--design',
    before,
  ]);
  context.onTestFinished(() => worker.stop());
  await new Promise((resolve) => worker.child.stdout.once('data', resolve));
  const solve = (design: string) =>
    cassius(['solve', fixture('trust/seventh.epd'), '--depth', '4', '--nats', url, '--design', design]);
  expect(await solve(before)).toMatchObject({ status: 0 });
  expect(await solve(after)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("its design's software differs"),
  });
});
