import type { Design } from '../../../machine/design/design.ts';
import { benchSettings, type StartBench } from '../../device/bench/bench.ts';
import { linkBenches } from '../../device/bench/benchLinks.ts';
import type { Link } from '../../device/link/link.ts';
import { type Exercise, playExercise } from './dialogue.ts';
import { protocolExercises } from './exercises.ts';

/** Every exercise is played with ports that never stall, and with ports that stall half the time. */
const BACK_PRESSURES = [0, 0.5];

export interface ExerciseVerdict {
  readonly id: string;
  readonly exercise: Exercise;
  readonly backPressure: number;
  /** Empty if the core did as it should. */
  readonly differences: readonly string[];
}

export interface ExerciseRun {
  readonly verdicts: readonly ExerciseVerdict[];
  readonly cycles: number;
}

/** Shares the exercises out among the lanes of a new bench. After a failure, `failFast` starts no more. */
export async function playOnBench(
  start: StartBench,
  exercises: readonly Exercise[],
  backPressure: number,
  failFast: boolean = false,
): Promise<ExerciseRun> {
  const group = linkBenches([await start(benchSettings(1, backPressure, 1)[0])], backPressure);
  const verdicts: ExerciseVerdict[] = [];
  const queue = [...exercises.entries()];
  const work = async (link: Link): Promise<void> => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const [index, exercise] = next;
      const id = `protocol: ${exercise.name}${backPressure > 0 ? ', under back-pressure' : ''}`;
      verdicts[index] = { id, exercise, backPressure, differences: await playExercise(link, exercise) };
      if (failFast && verdicts[index].differences.length > 0) queue.length = 0;
    }
  };
  try {
    await Promise.all(group.links.map(work));
    return { verdicts, cycles: group.elapsedCycles() ?? 0 };
  } finally {
    await group.close();
  }
}

export async function runExercises(
  design: Design,
  start: StartBench,
  failFast: boolean = false,
): Promise<ExerciseRun> {
  const exercises = protocolExercises(design);
  const verdicts: ExerciseVerdict[] = [];
  let cycles = 0;
  for (const backPressure of BACK_PRESSURES) {
    const run = await playOnBench(start, exercises, backPressure, failFast);
    verdicts.push(...run.verdicts);
    cycles += run.cycles;
    if (failFast && verdicts.some(({ differences }) => differences.length > 0)) break;
  }
  return { verdicts, cycles };
}
