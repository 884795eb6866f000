import type { ModuleBuilder } from './builder.ts';
import type { Module } from './netlist.ts';
import { Site } from './site.ts';
import type { Fields, ValuesOf } from './struct.ts';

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

export interface ModuleDefinition<
  Inputs extends Fields = Fields,
  Outputs extends Fields = Fields,
> extends ModuleDescription<Inputs, Outputs> {
  readonly name: string;
  /** @internal */
  readonly site: Site;
  /** @internal */
  readonly blackBox?: Module['blackBox'];
}

/**
 * A module. `clk` and `rst` are added where it needs them. A module with parameters is a function that
 * returns a definition; those that come out equal are emitted once.
 */
export function defineModule<Inputs extends Fields, Outputs extends Fields>(
  name: string,
  description: ModuleDescription<Inputs, Outputs>,
): ModuleDefinition<Inputs, Outputs> {
  return { ...description, name, site: new Site() };
}

export interface BlackBoxDescription<Inputs extends Fields, Outputs extends Fields> extends ModulePorts<
  Inputs,
  Outputs
> {
  readonly parameters?: NonNullable<Module['blackBox']>['parameters'];
}

/** A vendor's cell, such as a PLL: it is instantiated under its own name, and no Verilog is written for it. */
export function defineBlackBox<Inputs extends Fields, Outputs extends Fields>(
  cell: string,
  { inputs, outputs, parameters = {} }: BlackBoxDescription<Inputs, Outputs>,
): ModuleDefinition<Inputs, Outputs> {
  return { name: cell, inputs, outputs, body() {}, site: new Site(), blackBox: { cell, parameters } };
}
