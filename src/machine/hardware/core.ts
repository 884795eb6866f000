import { defineModule, elaborate, type ModuleDefinition } from '../../compiler/hdl/index.ts';
import type { Netlist } from '../../compiler/hdl/netlist.ts';
import { helloOf, type Design } from '../design/design.ts';
import { AxiStream } from './link/bytes.ts';
import { dispatcher } from './link/dispatcher.ts';
import { parser } from './link/parser.ts';
import { receiver } from './link/receiver.ts';
import { Hash, replier } from './link/replier.ts';
import { transmitter } from './link/transmitter.ts';
import { searcher } from './search/searcher.ts';

function identity(hash: string): ModuleDefinition<Record<never, never>, { hash: typeof Hash }> {
  return defineModule('identity', {
    doc: "The design's hash, alone in its module so that a change to the design leaves the link's Verilog as it is.",
    inputs: {},
    outputs: { hash: Hash },
    body: (_, io) => io.hash.set(BigInt(`0x${hash}`)),
  });
}

export type Core = ModuleDefinition<{ s_axis: typeof AxiStream }, { m_axis: typeof AxiStream }>;

export function core(design: Design): Core {
  const { search, link } = design.parameters;
  return defineModule('core', {
    doc: 'A chess machine behind a byte stream: requests in, replies out, in the Cassius wire protocol.',
    inputs: { s_axis: AxiStream },
    outputs: { m_axis: AxiStream },
    body(m, io) {
      const machine = searcher(design);
      const { requests, arrived, header } = m.instance('receiver', receiver(link.bufferBytes), {
        line: io.s_axis,
      });
      const { parsed, load, job } = m.instance('parser', parser(search), { requests });
      const dispatch = m.instance('dispatcher', dispatcher, {
        parsed,
        queued: requests.valid,
        arrived,
        arrival: header,
      });
      const { start, abort, reply } = dispatch;
      const { report } = m.instance('searcher', machine, { command: { load, job, start, abort } });
      dispatch.busy.set(report.busy);
      dispatch.outcome.set(report.outcome.status);

      const { hash } = m.instance('identity', identity(design.hash));
      const { entries } = m.instance('replier', replier(helloOf(design), machine.outputs.report), {
        reply,
        hash,
        report,
      });
      io.m_axis.set(m.instance('transmitter', transmitter, { replies: entries }).line);
    },
  });
}

export function buildCore(design: Design): Netlist {
  return elaborate(core(design));
}
