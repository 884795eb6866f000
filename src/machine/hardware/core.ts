import { Bits, defineModule, elaborate } from '../../compiler/hdl/index.ts';
import type { Bool, ModuleBuilder, ModuleDefinition } from '../../compiler/hdl/index.ts';
import type { Netlist } from '../../compiler/hdl/netlist.ts';
import { helloOf, type Design } from '../design/design.ts';
import { AxiStream, type Frames, type Header } from './link/bytes.ts';
import { dealer } from './link/dealer.ts';
import { dispatcher } from './link/dispatcher.ts';
import { merger } from './link/merger.ts';
import { parser } from './link/parser.ts';
import { eachCore } from './link/perCore.ts';
import { poller } from './link/poller.ts';
import { receiver } from './link/receiver.ts';
import { Hash, replier } from './link/replier.ts';
import { transmitter } from './link/transmitter.ts';
import { machineOf } from './machines.ts';

function identity(hash: string): ModuleDefinition<Record<never, never>, { hash: typeof Hash }> {
  return defineModule('identity', {
    doc: "The design's hash, alone in its module so that a change to the design leaves the link's Verilog as it is.",
    inputs: {},
    outputs: { hash: Hash },
    body: (_, io) => io.hash.set(BigInt(`0x${hash}`)),
  });
}

export type Core = ModuleDefinition<{ s_axis: typeof AxiStream }, { m_axis: typeof AxiStream }>;

/** The first core's instances have plain names, such as `searcher`; the next one's is `searcher_1`. */
export function instanceName(part: string, coreNumber: number): string {
  return coreNumber === 0 ? part : `${part}_${coreNumber}`;
}

/** What every core hears from the link. */
interface News {
  readonly arrived: Bool;
  readonly arrival: Header;
  readonly hash: Bits<64>;
}

/** One core's side of the link. Whoever builds it drives `requests`, `queued` and `polled`. */
interface Socket {
  readonly requests: Frames;
  readonly replies: Frames;
  readonly queued: Bool;
  readonly answered: Bool;
  readonly polled: Bool;
  readonly takesPoll: Bool;
}

/** Builds the cores. Each is a searcher, and all that it takes to read a request and to lay out its reply. */
function addCores(m: ModuleBuilder, design: Design, { arrived, arrival, hash }: News): Socket[] {
  const hello = helloOf(design);
  const machine = machineOf(design);
  const [reader, router] = [parser(design.search, hello.capabilities), dispatcher(hello.capabilities)];
  const writer = replier(hello, machine.searcher.outputs.report);
  return Array.from({ length: hello.cores }, (_, number) => {
    const named = (part: string): string => instanceName(part, number);
    const { requests, parsed: read, load, job } = m.instance(named('parser'), reader);
    const dispatch = m.instance(named('dispatcher'), router, { arrived, arrival });
    const { start, abort, reply, queued, polled, takesPoll } = dispatch;
    const command = { load, job, start, abort };
    const {
      parsed,
      report,
      programId = Bits(0).zero,
    } = machine.add(m, named, { requests, parsed: read, command });
    dispatch.parsed.set({ ...read, data: parsed });
    dispatch.busy.set(report.busy);
    dispatch.outcome.set(report.outcome.status);
    const { entries } = m.instance(named('replier'), writer, { reply, hash, report, programId });
    return { requests, replies: entries, queued, answered: dispatch.parsed.ready, polled, takesPoll };
  });
}

/** A single core has the queue and the line to itself. Gives the replies. */
function connectOne(requests: Frames, only: Socket): Frames {
  only.requests.set(requests);
  only.queued.set(requests.valid);
  return only.replies;
}

/** Several cores share them. Only bytes pass to and fro, so no wide bus has to cross the chip. */
function connectSeveral(m: ModuleBuilder, requests: Frames, cores: readonly Socket[]): Frames {
  const answered = cores.map((each) => each.answered);
  const { dealt, hasWork } = m.instance('dealer', dealer(cores.length), { requests, answered });
  const { offers, replies } = m.instance('merger', merger(cores.length));
  cores.forEach((each, number) => {
    each.requests.set(eachCore(dealt)[number]);
    each.queued.set(hasWork);
    eachCore(offers)[number].set(each.replies);
  });
  return replies;
}

export function core(design: Design): Core {
  return defineModule('core', {
    doc: 'A chess machine behind a byte stream: requests in, replies out, in the Cassius wire protocol.',
    inputs: { s_axis: AxiStream },
    outputs: { m_axis: AxiStream },
    body(m, io) {
      const inbox = m.instance('receiver', receiver(design.parameters.link.bufferBytes), { line: io.s_axis });
      const { requests, arrived, header: arrival } = inbox;
      const { hash } = m.instance('identity', identity(design.hash));
      const cores = addCores(m, design, { arrived, arrival, hash });

      const taken = cores.map(({ takesPoll }) => takesPoll);
      const { offered } = m.instance('poller', poller(cores.length), { arrived, arrival, taken });
      cores.forEach(({ polled }, number) => polled.set(offered.at(number)));

      const replies =
        cores.length === 1 ? connectOne(requests, cores[0]) : connectSeveral(m, requests, cores);
      io.m_axis.set(m.instance('transmitter', transmitter, { replies }).line);
    },
  });
}

export function buildCore(design: Design): Netlist {
  return elaborate(core(design));
}
