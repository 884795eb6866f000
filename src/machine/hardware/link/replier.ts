import {
  any,
  Bits,
  bitsFor,
  choose,
  defineModule,
  mux,
  pack,
  Stream,
  Struct,
  UInt,
  Vec,
} from '../../../compiler/hdl/index.ts';
import type { Bool, ModuleBuilder, ModuleDefinition, Shape, Value } from '../../../compiler/hdl/index.ts';
import { CAPABILITIES, REPLY_BIT, REQUEST_CODES, type Capability, type Hello } from '../../protocol/codes.ts';
import { Status } from '../../signals/job.ts';
import type { Report } from '../search/ports.ts';
import { Byte, FrameEntry, Header } from './bytes.ts';

/** The stream's `ready` comes when the whole reply has gone. */
export const Reply = Struct({ header: Header, status: Status });

export const Hash = Bits(64);

/** The reply to such a request begins with a list, which is sent while it is being made. */
export function isListing({ kind }: Header, served: readonly Capability[]): Bool {
  const listings = (['moves', 'query'] as const).filter((name) => served.includes(name));
  return any(listings.map((name) => kind.eq(REQUEST_CODES[name])));
}

function bytesOf(fields: readonly Value[]): Vec<Byte> {
  const bits = pack(fields);
  return Vec(bits.width / 8, Byte).from(bits);
}

/** The word is picked first, since its upper bits are mostly copies of a sign; and by gates, which map smaller than a shifter. */
function byteOfWords(m: ModuleBuilder, name: string, bytes: Vec<Byte>, place: UInt): Byte {
  const words = Vec(bytes.items.length / 2, Bits(16)).from(pack([bytes])).items;
  const wanted = m.wire(`${name}Place`, place.slice(1, place.width - 1));
  const word = words.map((each, at) => mux(wanted.eq(at), each, 0)).reduce((all, each) => all.or(each));
  return bytesOf([m.wire(`${name}Word`, word)]).at(place.truncate(1));
}

function helloFields(hello: Hello, hash: Bits<64>): Value[] {
  const capabilities = hello.capabilities.reduce((bits, name) => bits + 2 ** CAPABILITIES.indexOf(name), 0);
  return [
    Byte.of(hello.protocol),
    hash,
    Bits(32).of(capabilities),
    Byte.of(hello.cores),
    Bits(16).of(hello.bufferBytes),
    Byte.of(hello.maxDepth),
    Byte.of(hello.counterBits),
  ];
}

function resultFields({ outcome, counts }: Report): Value[] {
  const counters = [counts.nodes, counts.movesMade, counts.cycles].map((count) => count.extend(64));
  return [outcome.score, pack([outcome.bestMove]).extend(16), ...counters];
}

const inputs = { reply: Stream(Reply), hash: Hash };
const outputs = { entries: Stream(FrameEntry) };
type Replier = ModuleDefinition<
  typeof inputs & { report: Shape<Report>; programId: Shape<Bits> },
  typeof outputs
>;

export function replier(hello: Hello, reportShape: Shape<Report>): Replier {
  const takesLoads = hello.capabilities.includes('load');
  return defineModule('replier', {
    doc: 'Lays out a reply byte by byte. Each state sends one section of it.',
    inputs: { ...inputs, report: reportShape, programId: Bits(takesLoads ? 32 : 0) },
    outputs,
    body(m, { reply, hash, report, programId, entries }) {
      const { header, status } = reply.data;
      const { listed, terms } = report;
      const sections = {
        head: bytesOf([header.kind.or(REPLY_BIT), header.tag, header.epoch, pack([status]).extend(8)]),
        hello: bytesOf([...helloFields(hello, hash), programId]),
        list: bytesOf([mux(listed.valid, pack([listed.data]).extend(16), 0)]),
        result: bytesOf([...resultFields(report), programId]),
        terms: bytesOf([report.phase, Byte.of(terms.items.length), terms]),
      };
      type Section = keyof typeof sections;
      const names = Object.keys(sections) as Section[];
      const longest = Math.max(...names.map((name) => sections[name].items.length));
      const { index } = m.regs({ index: UInt(bitsFor(longest - 1)) });

      const { moved } = m.name({ moved: entries.valid.and(entries.ready) });
      const ends = (name: Section): Bool => moved.and(index.eq(sections[name].items.length - 1));
      const isKind = (kind: keyof typeof REQUEST_CODES): Bool => header.kind.eq(REQUEST_CODES[kind]);
      const is = m.name({
        refused: ends('head').and(
          status.is('unsupported', 'invalid').or(isKind('poll'), takesLoads && isKind('load')),
        ),
        greets: ends('head').and(isKind('hello')),
        lists: ends('head').and(isListing(header, hello.capabilities)),
        headSent: ends('head'),
        helloSent: ends('hello'),
        moveSent: ends('list').and(listed.valid),
        listSent: ends('list'),
        hasTerms: ends('result').and(isKind('evaluate')),
        resultSent: ends('result'),
        termsSent: ends('terms'),
      });
      const { rewind, takesMove, finishes } = m.strobes('rewind', 'takesMove', 'finishes');

      // A search's line is sent as a list is, but after the result.
      const sendsLines = hello.capabilities.includes('lines');
      const toLine = sendsLines
        ? [{ if: m.wire('hasLine', is.resultSent.and(isKind('search'))), do: rewind, goto: 'list' } as const]
        : [];
      const fromLine = sendsLines
        ? [{ if: m.wire('lineSent', is.listSent.and(isKind('search'))), do: rewind, goto: 'close' } as const]
        : [];

      const state = m.fsm('state', {
        head: {
          exits: [
            { if: is.refused, do: rewind, goto: 'close' },
            { if: is.greets, do: rewind, goto: 'hello' },
            { if: is.lists, do: rewind, goto: 'list' },
            { if: is.headSent, do: rewind, goto: 'result' },
          ],
        },
        hello: { exits: [{ if: is.helloSent, do: rewind, goto: 'close' }] },
        list: {
          doc: 'Each move as the searcher finds it, and a zero once it has finished.',
          exits: [
            { if: is.moveSent, do: [rewind, takesMove], goto: 'list' },
            ...fromLine,
            { if: is.listSent, do: rewind, goto: 'result' },
          ],
        },
        result: {
          exits: [
            { if: is.hasTerms, do: rewind, goto: 'terms' },
            ...toLine,
            { if: is.resultSent, do: rewind, goto: 'close' },
          ],
        },
        terms: { exits: [{ if: is.termsSent, do: rewind, goto: 'close' }] },
        close: { exits: [{ if: moved, do: [rewind, finishes], goto: 'head' }] },
      });

      m.when(rewind, () => index.set(0)).elseWhen(moved, () => index.set(index.add(1)));
      const byteOf = (name: Section): Byte => {
        const bytes = sections[name];
        const place = index.truncate(bitsFor(bytes.items.length - 1));
        const isNumbers = name === 'result' || name === 'terms';
        return m.wire(`${name}Byte`, isNumbers ? byteOfWords(m, name, bytes, place) : bytes.at(place));
      };
      const octet = choose(
        Byte,
        names.map((name) => [state.is(name), byteOf(name)]),
        0,
      );
      entries.data.set({ octet, ends: state.is('close') });
      entries.valid.set(reply.valid.unless(state.is('list').and(report.busy).unless(listed.valid)));
      listed.ready.set(takesMove);
      reply.ready.set(finishes);
    },
  });
}
