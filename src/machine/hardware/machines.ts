/** What each architecture puts behind the link's parser. */
import {
  fires,
  type Bits,
  type Like,
  type ModuleBuilder,
  type ModuleDefinition,
} from '../../compiler/hdl/index.ts';
import type { Shape, Stream, ValueOf } from '../../compiler/hdl/index.ts';
import { microcodeOf } from '../design/architectures/cheops.ts';
import { byArchitecture, type Design } from '../design/design.ts';
import { belle1976 } from './belle1976/searcher.ts';
import { loader } from './cheops/loader.ts';
import { cheops } from './cheops/searcher.ts';
import type { Frames } from './link/bytes.ts';
import type { Parsed } from './link/parser.ts';
import type { Command, Report } from './search/ports.ts';
import { searcher } from './search/searcher.ts';

export interface MachineInputs {
  readonly requests: Frames;
  readonly parsed: Stream<ValueOf<typeof Parsed>>;
  readonly command: Like<Command>;
}

export interface MachineOutputs {
  /** The parser's verdict, with that on the requests that only this machine knows. */
  readonly parsed: ValueOf<typeof Parsed>;
  readonly report: Report;
  /** Only from a machine with a writable control store. */
  readonly programId?: Bits<32>;
}

export interface Machine {
  readonly searcher: ModuleDefinition<{ command: Shape<Command> }, { report: Shape<Report> }>;
  /** Adds one core's searcher. `named` gives the names of that core's instances. */
  add(m: ModuleBuilder, named: (part: string) => string, inputs: MachineInputs): MachineOutputs;
}

function wired(module: Machine['searcher']): Machine {
  return {
    searcher: module,
    add: (m, named, { parsed, command }) => ({
      parsed: parsed.data,
      report: m.instance(named('searcher'), module, { command }).report,
    }),
  };
}

function microprogrammed({ parameters }: Design<'cheops'>): Machine {
  const microcode = microcodeOf(parameters);
  const module = cheops(parameters.search, microcode.program);
  return {
    searcher: module,
    add(m, named, { requests, parsed: read, command }) {
      const watched = {
        entry: requests.data,
        passes: fires(requests),
        read: read.data,
        answered: fires(read),
      };
      const { parsed, query, write, programId } = m.instance(named('loader'), loader(microcode.id), watched);
      return {
        parsed,
        programId,
        report: m.instance(named('searcher'), module, { command, query, write }).report,
      };
    },
  };
}

export function machineOf(design: Design): Machine {
  return byArchitecture(design, {
    brutus: (brutus) => wired(searcher(brutus)),
    'belle-1976': ({ parameters }) => wired(belle1976(parameters.search)),
    cheops: microprogrammed,
  });
}
