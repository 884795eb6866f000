/** `--nats`, with a real server and workers in this process. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { natsSettings } from '../../../src/app/cli/natsFlags.ts';
import type { Device } from '../../../src/host/device/device.ts';
import { inlineModel } from '../../../src/host/verify/inlineModel.ts';
import { serve, startServer } from '../../host/cluster/nats/server.ts';
import { design } from '../../host/cluster/nats/world.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const KINGS = ['--fen', '4k3/8/8/8/8/8/8/4K3 w - -'];

test('a flag comes before the environment, where an empty variable is unset', () => {
  const env = { NATS_USER: 'ann', NATS_PASSWORD: 'p', NATS_TOKEN: '', NATS_CA: 'env.pem', NATS_CREDS: 'c' };
  expect(natsSettings({}, env)).toBeUndefined();
  expect(natsSettings({ nats: 'hub', natsCa: 'flag.pem' }, env)).toEqual({
    url: 'hub',
    user: 'ann',
    password: 'p',
    credsFile: 'c',
    caFile: 'flag.pem',
  });
});

test('perft spreads one position over all the workers, and names them', async (context) => {
  const { url } = await startServer(context);
  await serve(context, { url }, 'model');
  await serve(context, { url }, 'sim');
  const { status, report } = await cassiusJson(['perft', '--depth', '4', '--nats', url]);
  expect([status, report.leaves, report.device]).toEqual([0, 197_281, 'model+sim']);
  expect(report.checkedAgainst).toEqual({ published: 0, model: 0, nothing: 1 });
  const [first, second] = report.workers.map(({ answers }: { answers: number }) => answers);
  expect(Math.min(first, second)).toBeGreaterThan(0);
  expect(first + second).toBe(21);
});

describe('cosim', () => {
  test('uses the model only when told to, and then says so', async (context) => {
    const { url } = await startServer(context);
    await serve(context, { url }, 'model');
    await serve(context, { url }, 'verilator');
    const args = ['cosim', ...KINGS, '--check', 'moves,eval', '--nats', url];
    const [plain, onModel] = await Promise.all([cassius(args), cassius([...args, '--device', 'model'])]);
    expect(plain.stdout).toContain('brutus on verilator (1 worker)');
    expect(plain.stdout).toContain('Worker a verilator did 2 jobs on verilator.\nPASS');
    expect(onModel.stderr).toContain('compares the model with itself');
    expect(onModel.stdout).toContain('No hardware was checked');
  });

  test("reports a worker's mismatch, with no secret in any report", async (context) => {
    const { url, host } = await startServer(context, 'authorization { user: ann, password: hunter2 }');
    const [secretUrl, model] = [`nats://ann:hunter2@${host}`, inlineModel(design)];
    const faulty: Device = {
      ...model,
      run: async (job) => ({ ...(await model.run(job)), score: 1234 }),
    };
    await serve(context, { url: secretUrl }, 'serial', faulty);
    const [junit, summary] = [scratchFile('junit.xml', ''), scratchFile('summary.md', '')];
    const files = ['--junit', junit, '--summary', summary];
    const args = ['cosim', ...KINGS, '--check', 'eval', '--nats', secretUrl, ...files];
    const { status, report, stderr } = await cassiusJson(args);
    expect([status, report.mismatches, report.device]).toEqual([1, 1, 'serial']);
    const reports = [JSON.stringify(report), readFileSync(junit, 'utf8'), readFileSync(summary, 'utf8')];
    for (const text of reports) expect(text).toContain(`cassius cosim --nats ${url} --fen`);
    expect([...reports, stderr].join()).not.toContain('hunter');
  });
});

test('what cannot go with --nats is refused', async (context) => {
  const nats = ['--nats', (await startServer(context)).url];
  const cases: [string[], string][] = [
    [['worker'], "required option '--nats <url>'"],
    [['worker', ...nats, '--device', 'abacus'], 'There is no device "abacus"'],
    [['perft', '--depth', '1', '--nats-ca', 'ca.pem'], '--nats-ca needs --nats URL'],
    [['perft', '--depth', '1', ...nats, '--lanes', '128'], '--lanes is for the workers'],
    [['perft', '--depth', '1', ...nats, '--device', 'abacus'], 'No worker can have the device'],
    [['cosim', ...nats, '--rtl', 'rtl-out/brutus'], '--rtl needs a simulator on this machine'],
    [['cosim', ...nats, '--check', 'protocol'], '--check protocol needs a simulator on this machine'],
  ];
  for (const [args, message] of cases)
    expect(await cassius(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('solve names the cluster, and what its workers ran', async (context) => {
  const { url } = await startServer(context);
  await serve(context, { url }, 'sim');
  const args = ['solve', ...KINGS, '--depth', '1', '--nats', url];
  const [{ stdout }, { report }] = await Promise.all([cassius(args), cassiusJson(args)]);
  expect(stdout).toMatch(/\(brutus on a cluster\), depth 1[^]*The workers ran on sim\./);
  expect(report).toMatchObject({ device: 'sim', positions: 1 });
});
