/** The core as an AXI4-Lite slave. docs/hardware/integration.md describes its registers. */
import {
  any,
  Bits,
  Bool,
  choose,
  defineModule,
  flipped,
  mux,
  pack,
  Struct,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { ModuleBuilder, ModuleDefinition, ValueOf } from '../../../compiler/hdl/index.ts';
import type { Design } from '../../design/design.ts';
import { type Core, core } from '../core.ts';
import { AxiStream } from '../link/bytes.ts';
import {
  AXI_ADDRESS_BITS,
  AXI_BITS,
  AXI_ID,
  AXI_REGISTERS,
  AXI_RESPONSES,
  type AxiRegister,
} from './axiRegisters.ts';

const Word = Bits(32);
const Strobes = Bits(4);
const Address = UInt(AXI_ADDRESS_BITS);
const Response = Bits(2);
const Protection = Bits(3);

/** The five channels, as a slave sees them. */
const AxiLite = Struct({
  awaddr: Address,
  awprot: Protection,
  awvalid: Bool,
  awready: flipped(Bool),
  wdata: Word,
  wstrb: Strobes,
  wvalid: Bool,
  wready: flipped(Bool),
  bresp: flipped(Response),
  bvalid: flipped(Bool),
  bready: Bool,
  araddr: Address,
  arprot: Protection,
  arvalid: Bool,
  arready: flipped(Bool),
  rdata: flipped(Word),
  rresp: flipped(Response),
  rvalid: flipped(Bool),
  rready: Bool,
});
type AxiLite = ValueOf<typeof AxiLite>;

/** The two low bits of an address only pick a byte of the word. */
function isAt(address: UInt, name: AxiRegister): Bool {
  return address.shr(2).eq(AXI_REGISTERS[name].offset / 4);
}

function responseOf(isRefused: Bool): Bits<2> {
  return mux(isRefused, Response.of(AXI_RESPONSES.slaveError), AXI_RESPONSES.okay);
}

function flag(value: Bool, name: keyof typeof AXI_BITS): Bits<32> {
  return pack([value]).extend(32).shl(AXI_BITS[name]);
}

const wordInputs = { takes: Bool, word: Word, strobes: Strobes };
const wordOutputs = { empty: Bool, line: AxiStream };

const requestWord = defineModule('axi_request_word', {
  doc: 'Holds one word for the core, and hands over the bytes whose strobes were set.',
  inputs: wordInputs,
  outputs: wordOutputs,
  body(m, { takes, word, strobes, empty, line }) {
    const { bytes, wanted } = m.regs({ bytes: Word, wanted: Strobes });
    m.when(takes, () => {
      bytes.set(word);
      wanted.set(strobes);
    }).elseWhen(line.tready.or(wanted.bit(0).not()), () => {
      bytes.set(bytes.shr(8));
      wanted.set(wanted.shr(1));
    });
    empty.set(wanted.eq(0));
    line.tdata.set(bytes.truncate(8));
    line.tvalid.set(wanted.bit(0));
  },
});

interface Write {
  readonly address: UInt;
  readonly data: Bits<32>;
  readonly strobes: Bits<4>;
  /** Address and data have both come, in either order, and the last response has been taken. */
  readonly isDue: Bool;
  /** For the caller to drive: the write ends in this cycle, and whether with an error. */
  readonly ends: Bool;
  readonly isRefused: Bool;
}

function writeChannels(m: ModuleBuilder, bus: AxiLite): Write {
  const { address, data, strobes } = m.regs({ address: Address, data: Word, strobes: Strobes });
  const { hasAddress, hasData, responding, failed } = m.regs({
    hasAddress: Bool,
    hasData: Bool,
    responding: Bool,
    failed: Bool,
  });
  const { writeEnds, writeRefused } = m.wires({ writeEnds: Bool, writeRefused: Bool });
  m.when(bus.awvalid.unless(hasAddress), () => address.set(bus.awaddr));
  m.when(bus.wvalid.unless(hasData), () => {
    data.set(bus.wdata);
    strobes.set(bus.wstrb);
  });
  hasAddress.set(hasAddress.or(bus.awvalid).unless(writeEnds));
  hasData.set(hasData.or(bus.wvalid).unless(writeEnds));
  responding.set(writeEnds.or(responding.unless(bus.bready)));
  m.when(writeEnds, () => failed.set(writeRefused));
  bus.awready.set(hasAddress.not());
  bus.wready.set(hasData.not());
  bus.bvalid.set(responding);
  bus.bresp.set(responseOf(failed));
  const isDue = m.wire('writeIsDue', hasAddress.and(hasData).unless(responding));
  return { address, data, strobes, isDue, ends: writeEnds, isRefused: writeRefused };
}

/** Answers reads from `registers`, and gives the condition that one is read in this cycle. */
function readChannels(
  m: ModuleBuilder,
  bus: AxiLite,
  registers: readonly (readonly [AxiRegister, Bits<32>])[],
): Bool {
  const { answering, answer, unknown } = m.regs({ answering: Bool, answer: Word, unknown: Bool });
  const { reads } = m.name({ reads: bus.arvalid.unless(answering) });
  const cases = registers.map(([name, value]) => [isAt(bus.araddr, name), value] as const);
  m.when(reads, () => {
    answer.set(choose(Word, cases, 0));
    unknown.set(any(cases.map(([isChosen]) => isChosen)).not());
  });
  answering.set(reads.or(answering.unless(bus.rready)));
  bus.arready.set(answering.not());
  bus.rvalid.set(answering);
  bus.rdata.set(answer);
  bus.rresp.set(responseOf(unknown));
  return reads;
}

const inputs = { s_axi: AxiLite };
const outputs = { irq: Bool };

/** Any circuit with the core's ports, behind the registers, on `clk` and `rst`. */
export function axiSlave(machine: Core, hash: string): ModuleDefinition<typeof inputs, typeof outputs> {
  return defineModule('axi_slave', {
    doc: `The core's two byte streams as AXI4-Lite registers. No output depends on an input within a cycle, and no
      access waits for a search.`,
    inputs,
    outputs,
    body(m, { s_axi: bus, irq }) {
      const { enabled, resetting, raised } = m.regs({ enabled: Bool, resetting: Bool, raised: Bool });
      const reset = m.wire('coreReset', m.reset.or(resetting));
      const write = writeChannels(m, bus);
      const request = m.instance(
        'request',
        requestWord,
        { word: write.data, strobes: write.strobes },
        { reset },
      );
      const { s_axis, m_axis } = m.instance('core', machine, {}, { reset });
      s_axis.set(request.line);

      const to = (name: AxiRegister): Bool => isAt(write.address, name);
      // A word waits the few cycles that the last one needs, but not for room in the core's buffer.
      const { blocked } = m.name({ blocked: to('request').unless(request.empty) });
      write.ends.set(write.isDue.unless(blocked.and(s_axis.tready)));
      write.isRefused.set(blocked.or(any([to('request'), to('interrupt'), to('control')]).not()));
      request.takes.set(write.ends.and(to('request'), request.empty));
      const { setsFlags } = m.name({ setsFlags: write.ends.and(write.strobes.bit(0)) });
      m.when(setsFlags.and(to('interrupt')), () => enabled.set(write.data.bit(AXI_BITS.interruptEnable)));
      resetting.set(setsFlags.and(to('control'), write.data.bit(AXI_BITS.controlReset)));

      const { tvalid: waiting, tdata: octet } = m_axis;
      const reads = readChannels(m, bus, [
        ['id', Word.of(AXI_ID)],
        ['hashLow', Word.of(BigInt(`0x${hash.slice(8)}`))],
        ['hashHigh', Word.of(BigInt(`0x${hash.slice(0, 8)}`))],
        ['status', flag(request.empty, 'statusRequestRoom').or(flag(waiting, 'statusReplyWaiting'))],
        ['reply', mux(waiting, octet.extend(32), 0).or(flag(waiting, 'replyValid'))],
        ['interrupt', flag(enabled, 'interruptEnable')],
      ]);
      m_axis.tready.set(reads.and(isAt(bus.araddr, 'reply')));
      raised.set(enabled.and(waiting));
      irq.set(raised);
    },
  });
}

const topInputs = { s_axi_aclk: Bool, s_axi_aresetn: Bool, ...inputs };

export function axiLiteTop(design: Design): ModuleDefinition<typeof topInputs, typeof outputs> {
  return defineModule('axi_lite', {
    doc: 'A chess machine as an AXI4-Lite slave, with the clock and the reset that AXI names.',
    inputs: topInputs,
    outputs,
    portDocs: {
      s_axi_aresetn: 'Synchronous, active low.',
      irq: 'High while it is enabled and a byte of a reply is waiting.',
    },
    body(m, io) {
      const timing = { clock: io.s_axi_aclk, reset: io.s_axi_aresetn.not() };
      const slave = m.instance('slave', axiSlave(core(design), design.hash), {}, timing);
      slave.s_axi.set(io.s_axi);
      io.irq.set(slave.irq);
    },
  });
}
