import { PassThrough } from 'node:stream';
import { describe, expect, onTestFinished, test, type TestContext } from 'vitest';
import { type ProbeOptions, run as runProbe } from '../../../src/app/cli/actions/probe.ts';
import { Terminal } from '../../../src/app/cli/output/terminal.ts';
import { loadDesign } from '../../../src/host/device/designFile.ts';
import { openDevice } from '../../../src/host/device/openDevice.ts';
import { openingError } from '../../../src/host/device/serial/serialPort.ts';
import { startVirtualBoard } from '../../../src/host/device/serial/virtualBoard.ts';
import { START_POSITION } from '../../../src/machine/chess/fen.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { DESIGN } from '../../host/device/serial/simulatedLines.ts';
import { needs } from '../../support/programs.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

async function board(context: TestContext, baudError = 0) {
  needs(context, 'socat');
  const started = await startVirtualBoard(await loadDesign(DESIGN), { baudError });
  onTestFinished(() => started.close());
  return { ...started, device: `serial:${started.path}` as const };
}

describe('a virtual board', () => {
  test.for([0.02, -0.02])('runs perft, search and cosim with a baud error of %f', async (error, context) => {
    const { device } = await board(context, error);
    const flags = ['--design', DESIGN, '--device', device];
    const perft = await cassiusJson(['perft', '--depth', '2', ...flags]);
    expect(perft).toMatchObject({ status: 0, report: { device, results: [{ leaves: 400 }] } });

    const search = await cassiusJson(['search', '--depth', '2', ...flags]);
    const { bestMove, score, nodes } = new ReferenceEngine(await loadDesign(DESIGN)).run({
      kind: 'search',
      position: START_POSITION,
      depth: 2,
    });
    expect(search).toMatchObject({ status: 0, report: { results: [{ bestMove, score, nodes }] } });

    const cosim = await cassiusJson(['cosim', '--depth', '1', '--first', '3', ...flags]);
    expect(cosim).toMatchObject({ status: 0, report: { positions: 3, mismatches: 0 } });
    // A busy machine may cause a time-out, but nothing may be damaged.
    expect(perft.stderr + search.stderr + cosim.stderr).not.toMatch(/sent a frame|went idle/);
  });

  test('is refused for another design, and while another host has it', async (context) => {
    const { device } = await board(context);
    const { status, stderr } = await cassius(['perft', '--depth', '1', '--device', device]);
    expect([status, stderr]).toEqual([3, expect.stringContaining('built from another design')]);
    const first = await openDevice({ device, design: DESIGN });
    onTestFinished(() => first.close());
    await expect(openDevice({ device, design: DESIGN })).rejects.toThrow('another program is using it');
  });

  test('fails its jobs when the cable is pulled', async (context) => {
    const { device: name, path, close } = await board(context);
    const device = await openDevice({ device: name, design: DESIGN });
    onTestFinished(() => device.close());
    const perft = (depth: number) => device.run({ kind: 'perft', position: START_POSITION, depth });
    const [short, endless] = [perft(1), perft(20).catch((error) => error)];
    await short;
    await close();
    expect(await endless).toMatchObject({
      name: 'ToolError',
      message: `Lost the serial port ${path}. Was the cable pulled?`,
    });
  });
});

describe('probe', () => {
  async function probe(options: ProbeOptions) {
    const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
    const outcome = await runProbe(
      { ...options, json: true },
      new Terminal({ stdin, stdout, stderr, env: {} }),
    );
    return { outcome, ...JSON.parse(stdout.read().toString()) };
  }
  const passing = (count: number) => new Array(count).fill({ problems: [] });

  test('names a preset, and compares it with the model', async () => {
    const findings = await probe({ device: 'model' });
    expect(findings).toMatchObject({
      outcome: 'passed',
      design: 'brutus',
      protocol: 1,
      cores: 1,
      tests: passing(4),
    });
  });

  test('tests a board of an unknown design, and fails it for not being the one given', async (context) => {
    const { device } = await board(context);
    const { hash } = await loadDesign(DESIGN);
    expect(await probe({ device, design: 'pocket' })).toMatchObject({
      outcome: 'failed',
      design: null,
      hash,
      tests: [{ name: 'holds pocket', problems: [expect.stringContaining(hash)] }, ...passing(3)],
    });
  });
});

describe('a port that cannot be opened', () => {
  const perftOn = (...flags: string[]) => cassius(['perft', '--depth', '1', '--device', ...flags]);

  test('is named, with the cause', async () => {
    const file = scratchFile('notes.txt', 'no port');
    for (const [path, cause] of [
      [`${file}.gone`, 'there is no such port'],
      [file, 'it is not a serial port'],
    ]) {
      const { status, stderr } = await perftOn(`serial:${path}`);
      expect([status, stderr]).toEqual([3, expect.stringContaining(`Cannot open ${path}: ${cause}`)]);
    }
  });

  test('for want of permission, has the cure', () => {
    const refusal = new Error('Error: Permission denied, cannot open /dev/ttyUSB1');
    expect(openingError('/dev/ttyUSB1', refusal).message).toMatch(/permission denied.*dialout/);
  });

  test.for([
    [['serial:'], 'Name the port'],
    [['serial:port', '--baud', '5'], 'The baud rate must be a whole number from 300'],
    [['model', '--baud', '9600'], 'Only a serial port has a baud rate'],
  ] as const)('%j is bad usage', async ([flags, words]) => {
    expect(await perftOn(...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  });
});
