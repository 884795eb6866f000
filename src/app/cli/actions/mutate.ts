import { availableParallelism } from 'node:os';
import { mutateGenerator } from '../../../host/verify/generator/mutate.ts';
import {
  type Mutant,
  mutate,
  type Mutation,
  type MutationOptions,
} from '../../../host/verify/mutate/mutate.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import { counted, grouped } from '../../../platform/wording/numbers.ts';
import type { GlobalOptions, Outcome } from '../command.ts';
import { type GeneratorFlags, namesGenerator } from '../generatorFlags.ts';
import { generatorSubject } from '../generatorSession.ts';
import { printJson } from '../output/json.ts';
import { formatTable, left, right } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';

export interface MutateOptions extends GlobalOptions, GeneratorFlags {
  readonly count: number;
  readonly seed: number;
  readonly minCaught?: number;
}

/** Each thread holds a simulator, so more than this must be asked for. */
const MAX_DEFAULT_THREADS = 16;

function survivorTable(survivors: readonly Mutant[]): string[] {
  return formatTable(
    [right('survivor'), left('signal'), left('fault'), left('source')],
    survivors.map(({ number, signal, operator, bit, fault, source, verilog }) => [
      String(number),
      signal,
      `${operator}, bit ${bit}: ${fault}`,
      source ?? verilog ?? '-',
    ]),
  );
}

/** How many mutants each check was the first to catch. */
function catchesByCheck(mutants: readonly Mutant[]): Record<string, number> {
  const catches: Record<string, number> = {};
  for (const { check } of mutants.flatMap(({ mismatch }) => mismatch?.differences[0] ?? []))
    catches[check] = (catches[check] ?? 0) + 1;
  return catches;
}

function summaryOf(caught: number, count: number, caughtBy: Readonly<Record<string, number>>): string {
  const checks = Object.entries(caughtBy).map(([check, catches]) => `${grouped(catches)} by ${check}`);
  // Rounded down, so that a miss never reads as the target.
  const share = (Math.floor((1000 * caught) / count) / 10).toFixed(1);
  const details = checks.length > 0 ? `: ${checks.join(', ')}` : '';
  return `The default suite caught ${grouped(caught)} of ${counted(count, 'mutant')} (${share}%)${details}.`;
}

async function mutateSubject(
  options: MutateOptions,
  terminal: Terminal,
  draw: Omit<MutationOptions, 'design' | 'threads'>,
): Promise<Mutation & { readonly name: string }> {
  if (namesGenerator(options)) {
    const subject = await generatorSubject(options, terminal);
    return { name: subject.rtl.top, ...(await mutateGenerator({ ...subject, ...draw })) };
  }
  const threads = options.threads ?? Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
  const { design, ...mutation } = await mutate({
    design: options.design ?? DEFAULT_PRESET,
    threads,
    ...draw,
  });
  return { name: design.parameters.name, ...mutation };
}

export async function run(options: MutateOptions, terminal: Terminal): Promise<Outcome> {
  const { count, seed, minCaught = 0 } = options;
  const { progress } = terminal;
  let done = 0;
  const { name, sites, mutants } = await mutateSubject(options, terminal, {
    count,
    seed,
    onProgress: (message) => progress.step(message),
    onMutantDone() {
      if (done++ === 0) progress.start('Trying mutants', count);
      progress.advance();
    },
  });
  progress.stop();
  const survivors = mutants.filter(({ mismatch }) => !mismatch);
  const [caught, caughtBy] = [count - survivors.length, catchesByCheck(mutants)];
  const isEnough = 100 * caught >= minCaught * count;
  if (options.json) {
    const listed = survivors.map((survivor) => ({ ...survivor, mismatch: undefined }));
    await printJson(terminal, {
      design: name,
      seed,
      sites,
      mutants: count,
      caught,
      caughtBy,
      survivors: listed,
    });
  } else {
    terminal.printHeading(`Mutants of ${name}, drawn from ${counted(sites, 'live bit')} with seed ${seed}`);
    if (survivors.length > 0) terminal.printTable([...survivorTable(survivors), '']);
    terminal.print(terminal.paint('bold', summaryOf(caught, count, caughtBy)));
    if (!isEnough) terminal.print(`${terminal.paint('red', 'FAIL')} That is less than ${minCaught}%.`);
  }
  return isEnough ? 'passed' : 'failed';
}
