import { InputError } from '../../../platform/errors.ts';
import type { SourceLocation } from '../../hdl/netlist.ts';
import type { JsonBit, JsonModule, JsonNet, Properties } from '../yosysJson.ts';

/** Leaves out what Yosys made up, the variables of each call of a function included. */
export function namedNets({ netnames }: JsonModule): [string, JsonNet][] {
  return Object.entries(netnames).filter(
    ([name, { hide_name, bits }]) => !hide_name && !name.includes('$func$') && bits.length > 0,
  );
}

/** Says where in the user's Verilog the things of one module are. */
export class Places {
  constructor(
    private readonly module: JsonModule,
    private readonly restoreNames: (text: string) => string,
  ) {}

  /** Yosys lists places as `file:line.column-line.column`, and gives line 0 to what it made up. */
  locate({ src = '' }: Properties): SourceLocation | undefined {
    const place = /([^|:]+):([1-9]\d*)\./.exec(src);
    return place ? { file: this.restoreNames(place[1]), line: Number(place[2]) } : undefined;
  }

  nameOf(bit: JsonBit): string {
    return namedNets(this.module).find(([, { bits }]) => bits.includes(bit))?.[0] ?? 'a signal';
  }

  fail(attributes: Properties, message: string): never {
    const source = this.locate(attributes) ?? this.locate(this.module.attributes);
    throw new InputError(source ? `${source.file}:${source.line}: ${message}` : message);
  }
}
