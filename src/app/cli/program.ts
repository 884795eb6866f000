import { Argument, Command, CommanderError } from 'commander';
import { HdlError } from '../../compiler/hdl/problems.ts';
import { AssertionFailure, CircuitError } from '../../compiler/simulator/circuitError.ts';
import { DesignError } from '../../machine/design/designError.ts';
import { InputError, ToolError } from '../../platform/errors.ts';
import { packageVersion } from '../../platform/files.ts';
import { Outputs } from '../../platform/outputs.ts';
import { type CommandDefinition, type GlobalOptions, globalOptions, OutputOption } from './command.ts';
import { bench } from './commands/bench.ts';
import { bitstream } from './commands/bitstream.ts';
import { book } from './commands/book.ts';
import { cosim } from './commands/cosim.ts';
import { designs } from './commands/designs.ts';
import { emit } from './commands/emit.ts';
import { engine } from './commands/engine.ts';
import { evaluate } from './commands/eval.ts';
import { exercises } from './commands/exercises.ts';
import { experiment } from './commands/experiment.ts';
import { explore } from './commands/explore.ts';
import { match } from './commands/match.ts';
import { mutate } from './commands/mutate.ts';
import { perft } from './commands/perft.ts';
import { probe } from './commands/probe.ts';
import { prove } from './commands/prove.ts';
import { query } from './commands/query.ts';
import { search } from './commands/search.ts';
import { solve } from './commands/solve.ts';
import { synth } from './commands/synth.ts';
import { trace } from './commands/trace.ts';
import { train } from './commands/train.ts';
import { tune } from './commands/tune.ts';
import { virtualBoard } from './commands/virtualBoard.ts';
import { worker } from './commands/worker.ts';
import { importedFiles, outputsBeside } from './inputFiles.ts';
import type { Terminal } from './output/terminal.ts';

export const EXIT = { fine: 0, checkFailed: 1, badInput: 2, toolFailed: 3 } as const;

export const COMMANDS: readonly CommandDefinition<never>[] = [
  emit,
  designs,
  cosim,
  perft,
  evaluate,
  search,
  mutate,
  prove,
  synth,
  bitstream,
  probe,
  virtualBoard,
  trace,
  explore,
  exercises,
  engine,
  solve,
  match,
  book,
  tune,
  train,
  worker,
  query,
  experiment,
  bench,
];

const BAD_INPUT = [InputError, DesignError, HdlError, CircuitError];

function exampleText(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  cassius ${example}`).join('\n')}`;
}

function createProgram(terminal: Terminal): Command {
  const program = new Command('cassius')
    .description('Compiles a chess machine to Verilog, and checks that Verilog against a software engine.')
    .version(packageVersion())
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => terminal.write(text),
      writeErr: (text) => terminal.writeError(text),
    })
    .showHelpAfterError('Add --help for the options and an example.')
    .addHelpText('after', exampleText(['emit', 'cosim --rtl rtl-out/brutus', 'perft --help']));
  for (const option of globalOptions()) program.addOption(option);
  return program;
}

function addCommand(program: Command, definition: CommandDefinition<never>): Command {
  const command = program
    .command(definition.name)
    .summary(definition.summary)
    .description(definition.description);
  if (definition.verb) command.addArgument(new Argument('<action>', 'what to do').choices([definition.verb]));
  if (definition.files) command.argument('[files...]', definition.files);
  for (const option of definition.options()) command.addOption(option);
  if (command.options.some((option) => option instanceof OutputOption))
    command.option('--force', 'replace a file that is not an earlier output, unless it is an input');
  return command.addHelpText('after', exampleText(definition.examples));
}

function statusOf(error: unknown, terminal: Terminal): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.fine : EXIT.badInput;
  if (error instanceof AssertionFailure) {
    terminal.fail(error.message);
    return EXIT.checkFailed;
  }
  const isBadInput = BAD_INPUT.some((kind) => error instanceof kind);
  if (error instanceof Error && (isBadInput || error instanceof ToolError)) terminal.fail(error.message);
  else
    terminal.fail(
      `This is a fault in Cassius itself.\n${error instanceof Error ? error.stack : String(error)}`,
    );
  return isBadInput ? EXIT.badInput : EXIT.toolFailed;
}

async function outputsOf(command: Command): Promise<Outputs> {
  const written = command.options
    .filter((option) => option instanceof OutputOption)
    .map((option) => option.attributeName());
  if (written.length === 0) return new Outputs();
  const { force = false, ...flags } = command.optsWithGlobals<Record<string, unknown>>();
  const values = Object.entries(flags)
    .flatMap(([name, value]) => (written.includes(name) ? [] : value))
    .filter((value) => typeof value === 'string')
    .concat(command.args);
  const outputs = outputsBeside(values, force === true);
  outputs.protect(await importedFiles(values, command.optsWithGlobals<GlobalOptions>().design));
  return outputs;
}

/** Runs one command line, and gives its exit status. */
export async function runCommand(args: readonly string[], terminal: Terminal): Promise<number> {
  const program = createProgram(terminal);
  let status: number = EXIT.fine;
  for (const definition of COMMANDS) {
    const command = addCommand(program, definition);
    command.action(async () => {
      await definition.retract?.(args, 'The run did not finish.');
      const { run } = await definition.load();
      const defaulted = Object.keys(command.opts()).filter(
        (flag) => command.getOptionValueSource(flag) === 'default',
      );
      const options = {
        ...command.optsWithGlobals<GlobalOptions>(),
        defaulted,
        files: command.args.slice(definition.verb ? 1 : 0),
      };
      // Commander has no types for options: each action's interface mirrors its definition.
      if ((await run(options as never, terminal, await outputsOf(command))) === 'failed')
        status = EXIT.checkFailed;
    });
  }
  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    const failure = statusOf(error, terminal);
    const named = COMMANDS.filter(({ name }) => failure !== EXIT.fine && args.includes(name));
    for (const definition of named)
      await definition.retract?.(args, error instanceof Error ? error.message : String(error));
    return failure;
  } finally {
    terminal.progress.stop();
  }
}
