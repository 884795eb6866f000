import { InvalidArgumentError, Option } from 'commander';
import { SYNTHESIS_TARGETS } from '../../../compiler/toolchain/targets.ts';
import {
  type CheckOrProtocol,
  CHECKS_AND_PROTOCOL as CHECKS,
  DEFAULT_DEPTH,
} from '../../../host/verify/checks.ts';
import type { CosimOptions } from '../actions/cosim.ts';
import {
  type CommandDefinition,
  depthOption,
  deviceOptions,
  nodesOption,
  OutputOption,
  positionFiles,
  positionOptions,
  wholeNumber,
} from '../command.ts';
import { generatorOptions } from '../generatorFlags.ts';
import { natsOptions } from '../natsFlags.ts';
import { parseStress, STRESS_FORMS } from './cosimStress.ts';

/** Given twice, the flag adds to the checks: it never drops one that was asked for. */
function parseChecks(text: string, earlier: readonly CheckOrProtocol[] = []): CheckOrProtocol[] {
  const names = text.split(',').map((name) => name.trim());
  if (!names.every((name) => CHECKS.some((check) => check === name))) {
    throw new InvalidArgumentError(`It must list some of ${CHECKS.join(', ')}, with commas between them.`);
  }
  return CHECKS.filter((check) => names.includes(check) || earlier.includes(check));
}

export const cosim: CommandDefinition<CosimOptions> = {
  name: 'cosim',
  summary: 'compare the hardware with the software engine',
  description:
    'Gives each position to a device and to the software model, and compares the ordered move lists, ' +
    'the scores with their terms, and the searches. Exits with status 1 if any differ. With --part generator it checks ' +
    'the lists of any move generator against the rules.',
  files: positionFiles('the built-in suite'),
  options: () => [
    depthOption('plies of each search').default(DEFAULT_DEPTH),
    nodesOption(),
    new Option(
      '--check <list>',
      `some of ${CHECKS.join(',')} (default: what the design serves; protocol only with the built-in suite; game plays on from each position with kept tables)`,
    ).argParser(parseChecks),
    ...positionOptions(),
    new Option(
      '--random <n>',
      'add n generated positions, with random windows, stalls, aborts and resets',
    ).argParser(wholeNumber(1)),
    new Option('--seed <s>', 'the seed of --random (default: 1)').argParser(wholeNumber(0, 2 ** 32 - 1)),
    new Option('--stress <list>', `for the named positions, some of ${STRESS_FORMS}`).argParser(parseStress),
    ...deviceOptions(),
    ...natsOptions(),
    ...generatorOptions(),
    new Option('--gates <target>', 'check the netlist that synthesis makes for this family').choices(
      SYNTHESIS_TARGETS,
    ),
    new Option('--coverage', 'list the states, transitions and chess events that the run did not reach'),
    new OutputOption('--junit <file>', 'write a JUnit XML report'),
    new OutputOption('--summary <file>', 'write a Markdown summary'),
    new OutputOption('--waveforms <dir>', 'where the VCD files of mismatches go (default: the cache)'),
  ],
  examples: [
    'cosim',
    'cosim --coverage --junit cosim.xml --summary cosim.md',
    'cosim games.pgn --check moves,eval',
    'cosim --random 1000 --seed 7 --depth 3',
    'cosim --rtl rtl-out/brutus --top my_wrapper --filelist wrapper.f --define SIMULATION',
    'cosim --part generator --filelist mine.f --top my_adaptor',
  ],
  load: () => import('../actions/cosim.ts'),
  retract: async (args, cause) => (await import('../actions/cosimFiles.ts')).retractReports(args, cause),
};
