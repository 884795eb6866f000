/** The mismatches of a run, kept in bounded memory for every report that is asked for. */
import type { Verdict } from '../../../host/verify/cosim.ts';
import type { ExplainerSetup } from '../../../host/verify/explain/explainer.ts';
import { describeExplanation, type Explanation } from '../../../host/verify/explain/explanation.ts';
import {
  describeFailure,
  type Difference,
  differencesOf,
  type Failed,
  identityOfFailed,
  indented,
} from '../../../host/verify/failure.ts';
import type { ExerciseVerdict } from '../../../host/verify/protocol/runExercises.ts';
import { JunitReport, type TestCase } from '../../../host/verify/reports/junit.ts';
import { formatFen } from '../../../machine/chess/fen.ts';
import { describeOrigin } from '../../../machine/chess/records.ts';
import { InputError } from '../../../platform/errors.ts';
import { Failures } from '../output/failures.ts';
import type { Session } from '../session.ts';
import { commandLine } from './cosimCommandLine.ts';
import type { Cosim } from './cosimRig.ts';

/** Explaining takes seconds, and the later mismatches mostly have the same cause. */
export const MAX_EXPLAINED = 3;

type Cause = Verdict | Pick<ExerciseVerdict, 'exercise' | 'backPressure'>;

interface Finding {
  readonly failed: Failed;
  readonly cause: Cause;
  readonly heading: string;
  /** Its differences, and in the end its explanation. */
  readonly lines: string[];
}

export function nameOf(subject: Failed): string {
  const isUnnamed = subject.id === undefined && subject.file === undefined;
  return isUnnamed && subject.position ? formatFen(subject.position) : describeOrigin(subject);
}

/** Verilog that only another simulator can read is still explained, as far as its device allows. */
async function replayOf({ subject }: Cosim): Promise<ExplainerSetup['replay']> {
  const { Replay } = await import('../../../host/verify/explain/replay.ts');
  try {
    const probed = await subject.probe();
    return typeof probed === 'string' ? probed : await Replay.compile(probed.rtl, probed.core);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `the built-in simulator cannot replay this Verilog. ${error.message.split('\n')[0]}`;
  }
}

export class Findings {
  readonly failures: Failures;
  readonly junit = new JunitReport();
  readonly first: Finding[] = [];
  /** For `--json`, in the order of the failures. */
  readonly explanations: Explanation[] = [];

  constructor(private readonly cosim: Cosim) {
    this.failures = new Failures(cosim.terminal, cosim.options.json ?? false);
  }

  addVerdict(verdict: Verdict): void {
    this.add(verdict.record, differencesOf(verdict), verdict);
  }

  addExercise(verdict: ExerciseVerdict): void {
    const differences = verdict.differences.map((message) => ({ check: 'protocol' as const, message }));
    this.add({ id: verdict.id }, differences, verdict);
  }

  add(failed: Failed, differences: readonly Difference[], cause: Cause): void {
    const group = failed.position ? 'positions' : 'protocol';
    if (differences.length === 0) return this.junit.add(false, () => ({ group, name: nameOf(failed) }));
    this.failures.add(failed, differences);
    this.junit.add(true, (): TestCase => {
      const [heading, lines] = [nameOf(failed), describeFailure(failed, differences).slice(1)];
      if (this.first.length < MAX_EXPLAINED) this.first.push({ failed, cause, heading, lines });
      return { group, name: heading, failure: { message: differences[0].message, lines } };
    });
  }

  async explain({
    device,
    model,
    setting,
  }: Pick<Session, 'model' | 'setting'> & Partial<Session>): Promise<void> {
    if (this.first.length === 0) return;
    const { options, plan, subject, terminal } = this.cosim;
    terminal.progress.step('Explaining');
    const { explainExercise, explainPosition } = await import('../../../host/verify/explain/explainer.ts');
    const setup: ExplainerSetup = {
      ...{ design: subject.design, device, model, replay: await replayOf(this.cosim) },
      ...{ depth: options.depth, nodeLimit: options.nodes, stalls: plan.stalls, seed: plan.seed },
      saveWaveform: this.cosim.files.saveWaveform,
      commandFor: (what) => commandLine(options, setting, what),
    };
    for (const { failed, cause, heading, lines } of this.first) {
      const explanation = await ('record' in cause
        ? explainPosition(setup, cause)
        : explainExercise(setup, cause.exercise, cause.backPressure));
      const text = indented(describeExplanation(explanation));
      this.explanations.push({ ...identityOfFailed(failed), ...explanation });
      lines.push('', ...text);
      if (!options.json) terminal.print(`${terminal.paint('yellow', 'EXPLAINED')} ${heading}`, ...text, '');
    }
    terminal.progress.stop();
  }
}
