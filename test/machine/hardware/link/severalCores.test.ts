import { describe, expect, it, onTestFinished } from 'vitest';
import { compileNetlist } from '../../../../src/compiler/simulator/compile.ts';
import { benchSettings, type StartBench } from '../../../../src/host/device/bench/bench.ts';
import { linkBenches } from '../../../../src/host/device/bench/benchLinks.ts';
import { startSimBench } from '../../../../src/host/device/bench/simBench.ts';
import { openLinkDevice } from '../../../../src/host/device/link/linkDevice.ts';
import { defaultChecks } from '../../../../src/host/verify/checks.ts';
import { cosimulate } from '../../../../src/host/verify/cosim.ts';
import { differencesOf } from '../../../../src/host/verify/failure.ts';
import { inlineModel } from '../../../../src/host/verify/inlineModel.ts';
import { playOnBench } from '../../../../src/host/verify/protocol/runExercises.ts';
import { answered, bare, ReplyOracle } from '../../../../src/host/verify/protocol/script.ts';
import { severalCores } from '../../../../src/host/verify/protocol/severalCores.ts';
import { randomCases } from '../../../../src/host/verify/randomCases.ts';
import { START_POSITION as position } from '../../../../src/machine/chess/fen.ts';
import { helloOf, resolveDesign } from '../../../../src/machine/design/design.ts';
import { buildCore } from '../../../../src/machine/hardware/core.ts';
import { ReferenceEngine } from '../../../../src/machine/reference/engine.ts';

const design = resolveDesign({ extends: 'pocket', cores: 3, search: { killers: true } });
const hello = helloOf(design);
const program = compileNetlist(buildCore(design));
const start: StartBench = (settings) => startSimBench(program, settings);

const perft = (depth: number) => ({ kind: 'perft', position, depth }) as const;
const ENDLESS = perft(20);

async function open({ backPressure = 0, seed = 1 } = {}) {
  const group = linkBenches([await start(benchSettings(seed, backPressure, 1)[0])], backPressure);
  const device = await openLinkDevice('sim', group, hello);
  onTestFinished(() => device.close());
  return { device, link: group.links[0] };
}

describe.each([0, 0.5])('three cores whose ports stall in %d of the cycles', (backPressure) => {
  it('keep to the protocol', async () => {
    const exercises = Object.entries(severalCores(new ReplyOracle(design), hello)).map(([name, steps]) => ({
      name,
      steps: [...steps, answered(bare('poll'), 'done')],
    }));
    const { verdicts } = await playOnBench(start, exercises, backPressure);
    expect(verdicts).toHaveLength(7);
    expect(verdicts.flatMap(({ id, differences }) => differences.map((text) => `${id}: ${text}`))).toEqual(
      [],
    );
  });

  it('equal the reference on a seeded batch with aborts and resets', async () => {
    const { device } = await open({ backPressure, seed: 5 });
    const cases = [...randomCases(120, 3 + 2 * backPressure)];
    expect(cases.filter(({ stress }) => stress?.abortAfterCycles !== undefined).length).toBeGreaterThan(3);
    expect(cases.filter(({ stress }) => stress?.resetAfterCycles !== undefined).length).toBeGreaterThan(3);
    const termNames = design.terms.map(({ name }) => name);
    const setup = {
      device,
      model: inlineModel(design),
      termNames,
      checks: defaultChecks(hello),
      depth: 2,
      nodeLimit: 200,
    };
    const differences = [];
    for await (const verdict of cosimulate(setup, cases)) differences.push(differencesOf(verdict));
    expect(differences).toEqual(cases.map(() => []));
  });
});

describe('a device with three cores', () => {
  it('keeps them all busy', async () => {
    const { device } = await open();
    const results = await Promise.all(Array.from({ length: 30 }, () => device.run(perft(2))));
    const work = results.reduce((sum, { cycles }) => sum + cycles!, 0);
    expect(device.elapsedCycles()! / work).toBeLessThan(0.39);
  });

  it('answers short jobs while long ones go on through many polls, and stops those by their signal', async () => {
    const { device } = await open();
    const stop = new AbortController();
    const long = [0, 1].map(() => device.run(ENDLESS, { signal: stop.signal }));
    const limited = { kind: 'search', position, depth: 9, nodeLimit: 12_000 } as const;
    expect(await device.run(limited)).toMatchObject({ status: 'nodeLimit', nodes: 12_000 });
    expect(device.elapsedCycles()).toBeGreaterThan(50_000);
    stop.abort();
    for (const { status, leaves } of await Promise.all(long)) {
      expect([status, leaves > 1000]).toEqual(['aborted', true]);
    }
  });

  it('keeps the killers of searches that are sent one at a time', async () => {
    const { device } = await open();
    const reference = new ReferenceEngine(design);
    const counts = [];
    for (const keepTables of [false, true, false]) {
      const job = { kind: 'search', position, depth: 3, keepTables } as const;
      counts.push((await device.run(job)).nodes);
      expect(counts.at(-1)).toBe(reference.run(job).nodes);
    }
    expect(counts[1]).not.toBe(counts[0]);
  });

  it('finds that a request was lost, though another core never goes idle', async () => {
    const { device, link } = await open();
    const stop = new AbortController();
    const [send, sent] = [link.send.bind(link), { count: 0 }];
    link.send = (bytes) => (++sent.count === 2 ? undefined : send(bytes));
    const long = device.run(ENDLESS, { signal: stop.signal });
    await expect(device.run(perft(1))).rejects.toThrow('The core runs other requests, but not this one.');
    stop.abort();
    expect(await long).toMatchObject({ status: 'aborted' });
  });
});
