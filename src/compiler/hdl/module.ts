import type { ModuleBuilder } from './builder.ts';
import { isIdentifier } from './names.ts';
import type { Module } from './netlist.ts';
import { abandon } from './scope.ts';
import { describeInput } from './shape.ts';
import { Site } from './site.ts';
import { checkFields, type Fields, type ValuesOf } from './struct.ts';

export interface ModulePorts<Inputs extends Fields, Outputs extends Fields> {
  readonly inputs: Inputs;
  readonly outputs: Outputs;
}

export interface ModuleDescription<Inputs extends Fields, Outputs extends Fields> extends ModulePorts<
  Inputs,
  Outputs
> {
  /** Heads the module's Verilog file. */
  readonly doc?: string;
  /** Comments for ports, by name. */
  readonly portDocs?: Readonly<Record<string, string>>;
  /** Builds the circuit. It runs once, however many instances there are. */
  body(m: ModuleBuilder, io: ValuesOf<Inputs> & ValuesOf<Outputs>): void;
}

/** What `defineModule` and `defineBlackBox` give: something to instantiate, simulate or elaborate. */
export interface ModuleDefinition<
  Inputs extends Fields = Fields,
  Outputs extends Fields = Fields,
> extends ModuleDescription<Inputs, Outputs> {
  readonly name: string;
  /** @internal */
  readonly site: Site;
  /** @internal */
  readonly blackBox?: Module['blackBox'];
  /** @internal */
  readonly isMicrocoded?: boolean;
}

export function checkDefinition(definition: ModuleDefinition, instance?: string): void {
  if (typeof definition === 'object' && definition?.site instanceof Site) return;
  const fix =
    typeof definition === 'function' ? 'call it with its parameters.' : 'make one with defineModule().';
  abandon({ signal: instance, message: `expected a module, but got ${describeInput(definition)}`, fix });
}

export function checkInterface(name: string, ports: ModulePorts<Fields, Fields>): void {
  if (!isIdentifier(name)) {
    const message = `${describeInput(name)} cannot be a module's name`;
    abandon({ message, fix: 'use letters, digits and underscores, with no digit first.' });
  }
  checkFields(ports?.inputs, `the inputs of ${name}`);
  checkFields(ports.outputs, `the outputs of ${name}`);
  const both = Object.keys(ports.inputs).find((port) => Object.hasOwn(ports.outputs, port));
  if (both !== undefined) {
    abandon({ message: `${name} has "${both}" as an input and as an output`, fix: 'rename one of the two.' });
  }
}

/**
 * A module. `clk` and `rst` are added where it needs them. A module with parameters is a function that
 * returns a definition; those that come out equal are emitted once.
 */
export function defineModule<Inputs extends Fields, Outputs extends Fields>(
  name: string,
  description: ModuleDescription<Inputs, Outputs>,
): ModuleDefinition<Inputs, Outputs> {
  checkInterface(name, description);
  return { ...description, name, site: new Site() };
}

/** The same module, cycle for cycle, with each of its own state machines as a microprogram and a sequencer. */
export function microcoded<Inputs extends Fields, Outputs extends Fields>(
  definition: ModuleDefinition<Inputs, Outputs>,
): ModuleDefinition<Inputs, Outputs> {
  checkDefinition(definition);
  return { ...definition, isMicrocoded: true };
}
