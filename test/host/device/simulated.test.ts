/** The devices that simulate the core's Verilog, against the reference engine. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadDesign } from '../../../src/host/device/designFile.ts';
import type { Device, RunOptions } from '../../../src/host/device/device.ts';
import { readRtl, rtlOf, writeRtl } from '../../../src/host/device/rtl.ts';
import { EmittedFolder } from '../../../src/host/device/rtl/emittedFolder.ts';
import { START_POSITION as position } from '../../../src/machine/chess/fen.ts';
import type { Job } from '../../../src/machine/protocol/jobs.ts';
import { ReferenceEngine } from '../../../src/machine/reference/engine.ts';
import { needs } from '../../support/programs.ts';
import { folderWith, LEAN, mixedJobs, open } from './support.ts';

const design = await loadDesign(LEAN);
const rtl = rtlOf(design);
const engine = new ReferenceEngine(design);
const endless = { kind: 'search', position, depth: 30 } as const;

async function expectAgreement(device: Device, jobs: Job[], optionsFor?: (index: number) => RunOptions) {
  const results = await Promise.all(jobs.map((job, index) => device.run(job, optionsFor?.(index))));
  const withoutEffort = results.map((result) => ({ ...result, movesMade: null, cycles: null }));
  expect(withoutEffort).toEqual(jobs.map((job) => engine.run(job)));
  return { results, elapsed: device.elapsedCycles() };
}

describe('sim', () => {
  test('agrees with the model, and counts the same cycles under back-pressure and in threads', async () => {
    const plain = await expectAgreement(await open({ device: 'sim' }), mixedJobs(8));
    const stalled = await open({ device: 'sim', rtl, threads: 2, backPressure: 0.9 });
    const { results, elapsed } = await expectAgreement(stalled, mixedJobs(8));
    expect(results).toEqual(plain.results);
    expect(elapsed).toBeGreaterThan(2 * plain.elapsed!);
  });

  test('runs 128 cores side by side, some of them reset in mid-job', async () => {
    const device = await open({ device: 'sim', rtl, lanes: 128, backPressure: 0.2 });
    const resets = (index: number) => (index % 5 === 0 ? { resetAfterCycles: index % 300 } : {});
    const { results, elapsed } = await expectAgreement(device, mixedJobs(200), resets);
    expect(results.reduce((sum, { cycles }) => sum + cycles!, 0)).toBeGreaterThan(10 * elapsed!);
  });

  test('leaves timers their turn, stops on an abort or a budget, and goes on afterwards', async () => {
    const device = await open({ device: 'sim', rtl });
    const stop = new AbortController();
    const search = device.run(endless, { signal: stop.signal });
    while (device.elapsedCycles()! < 30_000) await sleep(5);
    stop.abort();
    expect(await search).toMatchObject({
      status: 'aborted',
      nodes: expect.toSatisfy((nodes) => nodes > 1000),
    });
    await expect(device.run(endless, { cycleBudget: 1000 })).rejects.toMatchObject({ symptom: 'overrun' });
    await expectAgreement(device, mixedJobs(1));
  });

  test("refuses another design's Verilog", async () => {
    const other = join(folderWith({ 'other.json': '{ "search": { "killers": false } }' }), 'other.json');
    await expect(open({ device: 'sim', rtl, design: other })).rejects.toThrow(/built from another design/);
  });
});

test.for([
  ['verilator', ['verilator', 'make'], 8],
  ['icarus', ['iverilog', 'vvp'], 1],
] as const)('%s matches sim, cycle for cycle', async ([device, programs, count], context) => {
  needs(context, ...programs);
  const options = { rtl, backPressure: 0.25, seed: 3, quickBuild: true };
  const resets = (index: number) => (index === 3 ? { resetAfterCycles: 100 } : {});
  const expected = await expectAgreement(await open({ device: 'sim', ...options }), mixedJobs(count), resets);
  expect(await expectAgreement(await open({ device, ...options }), mixedJobs(count), resets)).toEqual(
    expected,
  );
});

/** A core's ports with nothing behind them but `line`. */
function husk(line: string) {
  const text = `module husk (input clk, rst, s_axis_tvalid, m_axis_tready, input [7:0] s_axis_tdata,
    output s_axis_tready, m_axis_tvalid, output [7:0] m_axis_tdata);
    reg [7:0] never_set;
    assign {s_axis_tready, m_axis_tvalid} = 2'b10;
    ${line}
  endmodule`;
  return { top: 'husk', files: { 'husk.v': text }, defines: { QUIET: '0' } };
}

test("verilator's optimised build starts from a state that the seed chooses", async (context) => {
  needs(context, 'verilator', 'make');
  const rtl = husk(`assign m_axis_tdata = \`QUIET;
    always @(posedge clk) if (s_axis_tvalid) begin $display("state %h", never_set); $finish; end`);
  const stateWith = (seed: number) =>
    open({ device: 'verilator', rtl, seed }).catch(({ message }) => /state (\w\w)/.exec(message)![1]);
  const first = await stateWith(1);
  expect(await stateWith(1)).toBe(first);
  expect(await stateWith(2)).not.toBe(first);
});

test.for([
  [
    'assign m_axis_tdata = never_set;',
    { symptom: 'undefined', message: expect.stringContaining('m_axis_tdata') },
  ],
  ['assign m_axis_tdata = `QUIET;', { symptom: 'silent' }],
  [
    'assign m_axis_tdata = 0; initial #20 begin $display("bye"); $finish; end',
    { message: expect.stringContaining('Icarus ended the simulation.\nbye') },
  ],
  [
    'assign m_axis_tdata = ;',
    { name: 'InputError', message: expect.stringMatching(/husk\.v:5: syntax error/) },
  ],
] as const)('icarus reports a core with "%s"', async ([line, failure], context) => {
  needs(context, 'iverilog', 'vvp');
  await expect(open({ device: 'icarus', rtl: husk(line) })).rejects.toMatchObject(failure);
});

test.for([
  ['verilator', /Cannot run verilator: it is not installed.* Install Verilator/],
  ['icarus', /Cannot run iverilog: it is not installed.* Install Icarus/],
] as const)('a missing %s is named', async ([device, message]) => {
  vi.stubEnv('PATH', folderWith());
  onTestFinished(() => void vi.unstubAllEnvs());
  const failure = { name: 'ToolError', message: expect.stringMatching(message) };
  await expect(open({ device, rtl })).rejects.toMatchObject(failure);
});

test('a written folder reads back whole, and names no absolute path', async () => {
  const folder = folderWith();
  const { top, files } = writeRtl(design, new EmittedFolder(folder), { prefix: 'my' });
  const saved = readRtl(folder);
  expect(saved).toMatchObject({ ...rtlOf(design, { prefix: 'my' }), prefix: 'my' });
  expect((await loadDesign(saved.designFile!)).hash).toBe(design.hash);
  const others = ['design.json', 'emitted.json', 'files.f', 'my_core.core', 'source-map.json'];
  expect([top, readdirSync(folder).sort()]).toEqual(['my_core', [...files, ...others].sort()]);
  const places = readFileSync(join(folder, 'source-map.json'), 'utf8').match(/"[^"]*\.ts:\d+"/g)!;
  expect(new Set(places.map((place) => place.split('/')[0]))).toEqual(new Set(['"src']));
  expect(() => writeRtl(design, new EmittedFolder(folder), { prefix: '../up' })).toThrow(
    'The prefix "../up" cannot start',
  );
});
