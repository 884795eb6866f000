/** Runs one check of one position again: on a fresh core, or on the device that failed. */
import { type Design, helloOf } from '../../../machine/design/design.ts';
import { jobProblem } from '../../../machine/protocol/jobProblem.ts';
import { benchSettings } from '../../device/bench/bench.ts';
import { linkBenches } from '../../device/bench/benchLinks.ts';
import type { Device } from '../../device/device.ts';
import { openLinkDevice } from '../../device/link/linkDevice.ts';
import { compareOnPosition, type Verdict } from '../cosim.ts';
import { differencesOf } from '../failure.ts';
import { RANDOM_BACK_PRESSURE } from '../randomCases.ts';
import type { Deadline } from './deadline.ts';
import type { Replay, Scenario } from './replay.ts';
import type { Attempt, Trial } from './shrink.ts';

export class Trials {
  constructor(
    private readonly design: Design,
    private readonly model: Device,
    private readonly seed: number,
  ) {}

  /** It stalls just as `cosim` would on this position alone. */
  scenario(trial: Trial): Scenario<Verdict> {
    const backPressure = trial.stalls ? RANDOM_BACK_PRESSURE : 0;
    return async (start) => {
      const bench = await start(benchSettings(this.seed, backPressure, 1)[0]);
      const device = await openLinkDevice(
        'sim',
        linkBenches([bench], backPressure),
        helloOf(this.design),
        this.design.microcode,
      );
      return this.run(device, trial).finally(() => device.close());
    };
  }

  /** Nothing fails once the time is up, which is what ends a long shrinking. */
  attempts(on: Replay | Device, isLate: Deadline): Attempt {
    return async (trial) => {
      const isUnsound = jobProblem({ kind: 'moves', position: trial.position }, this.model.hello) !== null;
      if (isUnsound || isLate()) return [];
      const verdict = await ('play' in on ? on.play(this.scenario(trial), isLate) : this.run(on, trial));
      return verdict ? differencesOf(verdict) : [];
    };
  }

  private run(device: Device, { position, check, depth, stress }: Trial): Promise<Verdict> {
    const termNames = this.design.terms.map(({ name }) => name);
    return compareOnPosition(
      { device, model: this.model, termNames, checks: [check], depth },
      { position, stress },
    );
  }
}
