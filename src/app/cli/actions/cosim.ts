import { CoreFault } from '../../../host/device/coreFault.ts';
import { cosimulate } from '../../../host/verify/cosim.ts';
import { describeFault } from '../../../host/verify/differences.ts';
import type { Failed } from '../../../host/verify/failure.ts';
import { inlineModel } from '../../../host/verify/inlineModel.ts';
import { runExercises } from '../../../host/verify/protocol/runExercises.ts';
import { ReplyOracle } from '../../../host/verify/protocol/script.ts';
import { Tally } from '../../../host/verify/tally.ts';
import { InputError } from '../../../platform/errors.ts';
import type { Outputs } from '../../../platform/outputs.ts';
import type { Outcome } from '../command.ts';
import { eachResult } from '../eachResult.ts';
import { describeChecked } from '../output/checkedVerilog.ts';
import type { Terminal } from '../output/terminal.ts';
import { chooseSetting } from '../session.ts';
import { claimFiles } from './cosimFiles.ts';
import { Findings } from './cosimFindings.ts';
import { checkFitsCluster, type CosimOptions, cosimPlan, fittedPlan } from './cosimInputs.ts';
import { report, titleOf } from './cosimReport.ts';
import { type Cosim, type Rig, withRig } from './cosimRig.ts';
import { cosimSubject, savedRtl } from './cosimSubject.ts';

export type { CosimOptions };

function printIntroduction({ options: { gates }, plan, subject, terminal }: Cosim, { setting }: Rig): void {
  terminal.print(terminal.paint('bold', titleOf(setting)));
  terminal.print(...describeChecked(subject.checked));
  if (gates) terminal.print(`Gates:     as synthesized for ${gates}`);
  if (plan.isSuite && plan.checks.length > 0) {
    terminal.print('Positions: the built-in suite of games, special rules, and every piece on every square');
  }
  terminal.print('');
}

async function compare(cosim: Cosim, rig: Rig): Promise<Outcome> {
  const { options, plan, terminal } = cosim;
  const { design, device, model, setting, start } = rig;
  if (setting.device === 'model') terminal.warn('--device model compares the model with itself.');
  if (!options.json) printIntroduction(cosim, rig);
  const [tally, findings] = [new Tally(), new Findings(cosim)];
  const termNames = design.terms.map(({ name }) => name);
  const setup = {
    device,
    model,
    termNames,
    checks: plan.checks,
    depth: options.depth,
    nodeLimit: options.nodes,
  };
  const task = { label: 'Comparing', total: plan.count };
  const positions = await eachResult(terminal, task, cosimulate(setup, plan.records), (verdict) => {
    tally.add(verdict);
    findings.addVerdict(verdict);
  });
  if (plan.hasExercises) terminal.progress.step('Exercising the protocol');
  const exercises = plan.hasExercises && start ? await runExercises(design, start) : undefined;
  terminal.progress.stop();
  for (const verdict of exercises?.verdicts ?? []) findings.addExercise(verdict);
  const { seconds, elapsedCycles } = rig.timing();
  const timing = {
    elapsedCycles: elapsedCycles === null ? null : elapsedCycles + (exercises?.cycles ?? 0),
    seconds,
  };
  const coverage = rig.coverage?.report();
  if (!options.json) findings.failures.printRemainder();
  await findings.explain(rig);
  await report(cosim, { setting, timing, positions, tally, exercises, findings, coverage });
  return findings.failures.count > 0 ? 'failed' : 'passed';
}

/** A core that cannot even say hello fails on the first position, and there is no use in trying more. */
async function reportDeadCore(cosim: Cosim, fault: CoreFault): Promise<Outcome> {
  const { design } = cosim.subject;
  if (!cosim.options.json) cosim.terminal.print(...describeChecked(cosim.subject.checked));
  const findings = new Findings(cosim);
  const exercise = { name: 'hello', steps: [new ReplyOracle(design).hello(0)] };
  let first: Failed = { id: 'hello' };
  for await (first of cosim.plan.records) break;
  findings.add(first, [{ check: 'hello', message: describeFault(fault) }], { exercise, backPressure: 0 });
  const setting = chooseSetting(cosim.options, design, { jobs: cosim.plan.count || 1 });
  await findings.explain({ model: inlineModel(design), setting });
  const timing = { elapsedCycles: null, seconds: 0 };
  await report(cosim, { setting, timing, positions: 1, tally: new Tally(), findings, isDead: true });
  return 'failed';
}

export async function run(options: CosimOptions, terminal: Terminal, outputs: Outputs): Promise<Outcome> {
  if (options.part === 'generator')
    return (await import('./cosimGenerator.ts')).run(options, terminal, outputs);
  checkFitsCluster(options);
  if (options.coverage && (options.device !== 'sim' || options.gates)) {
    throw new InputError(
      "--coverage reads the core's own signals, so it needs --device sim, and no --gates.",
    );
  }
  const saved = savedRtl(options, terminal);
  outputs.protect(saved?.inputs ?? []);
  const files = claimFiles(options, outputs);
  const plan = await cosimPlan(options, terminal);
  try {
    const subject = await cosimSubject(options, saved, terminal);
    const cosim = { options, plan: fittedPlan(plan, options, subject.design), terminal, subject, files };
    return await withRig(cosim, (rig) => compare(cosim, rig)).catch((error: unknown) => {
      if (error instanceof CoreFault) return reportDeadCore(cosim, error);
      throw error;
    });
  } finally {
    terminal.progress.stop();
  }
}
