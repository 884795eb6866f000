import {
  Bool,
  choose,
  defineModule,
  pack,
  Struct,
  UInt,
  type ModuleDefinition,
} from '../../../compiler/hdl/index.ts';
import { CONTROL_STORE_WORDS } from '../../microcode/format.ts';
import { KEEP_TABLES_FLAG, REQUEST_CODES } from '../../protocol/codes.ts';
import { NO_PROGRAM } from '../../protocol/microcode.ts';
import { Status } from '../../signals/job.ts';
import { Byte, FrameEntry, Header } from '../link/bytes.ts';
import { Parsed } from '../link/parser.ts';
import { lowBits, Address, MicroWord, ProgramId, Query, StoreWrite } from './shapes.ts';

const HEADER_BYTES = Header.width / 8;
/** The flags, the board and the three bytes of its state. */
const JOB_BYTES = 36;
const QUERY_END = HEADER_BYTES + JOB_BYTES + 2;

/** What comes before the words of a load. */
const Preamble = Struct({ address: UInt(16), program: ProgramId });
const PREAMBLE_END = HEADER_BYTES + Preamble.width / 8;

const inputs = { entry: FrameEntry, passes: Bool, read: Parsed, answered: Bool };
const outputs = { parsed: Parsed, query: Query, write: StoreWrite, programId: ProgramId };

export function loader(firstProgram: number): ModuleDefinition<typeof inputs, typeof outputs> {
  return defineModule('loader', {
    doc: `Watches a request's bytes go into the parser, for the two kinds that the parser does not know: it writes a
      load's words to the control store, and keeps a query's square and mode.`,
    inputs,
    outputs,
    portDocs: {
      passes: 'The parser takes the entry in this cycle.',
      read: 'What the parser made of the request.',
      programId: 'The id of what the control store holds.',
    },
    body(m, io) {
      const { octet } = io.entry;
      const { header } = io.read;
      const { length, inWord, wordFull, overflows } = m.regs({
        length: UInt(6),
        inWord: UInt(3),
        wordFull: Bool,
        overflows: Bool,
      });
      const { latest, next, promised, hasStrangeFlag } = m.regs(
        { latest: MicroWord, next: UInt(16), promised: ProgramId, hasStrangeFlag: Bool },
        { reset: false },
      );
      const loaded = m.reg('loaded', ProgramId, { init: firstProgram, reset: false });
      const { isLoad, isQuery, hasByte } = m.name({
        isLoad: header.kind.eq(REQUEST_CODES.load),
        isQuery: header.kind.eq(REQUEST_CODES.query),
        hasByte: io.passes.unless(io.entry.ends),
      });
      const { inWords, queryComplete } = m.name({
        inWords: isLoad.and(length.ge(PREAMBLE_END)),
        queryComplete: isQuery.and(length.ge(QUERY_END)),
      });

      // Each byte enters "latest" from the top, so its top is always the last field, little-endian.
      const { shifted } = m.name({ shifted: MicroWord.from(pack([latest.slice(8, 56), octet])) });
      m.when(hasByte.unless(queryComplete), () => {
        latest.set(shifted);
        m.when(length.all().not(), () => length.set(length.add(1)));
        m.when(length.eq(HEADER_BYTES), () =>
          hasStrangeFlag.set(octet.and(Byte.of(KEEP_TABLES_FLAG).not()).any()),
        );
        m.when(inWords, () => inWord.set(inWord.add(1)));
      });
      m.when(hasByte.and(length.eq(PREAMBLE_END - 1)), () => {
        const preamble = Preamble.from(shifted.slice(MicroWord.width - Preamble.width, Preamble.width));
        next.set(preamble.address);
        promised.set(preamble.program);
      });

      wordFull.set(hasByte.and(inWords, inWord.all()));
      const { fits } = m.name({ fits: next.lt(CONTROL_STORE_WORDS) });
      io.write.set({
        valid: wordFull.and(fits).unless(m.reset),
        address: lowBits(Address, next),
        word: latest,
      });
      m.when(io.write.valid, () => {
        next.set(next.add(1));
        loaded.set(NO_PROGRAM);
      });
      m.when(wordFull.unless(fits), () => overflows.set(true));

      const { loadComplete } = m.name({ loadComplete: inWords.and(inWord.eq(0)).unless(overflows) });
      m.when(io.answered, () => {
        m.when(loadComplete.unless(m.reset), () => loaded.set(promised));
        length.set(0);
        inWord.set(0);
        overflows.set(false);
      });

      const status = choose(
        Status,
        [
          [queryComplete.and(hasStrangeFlag), 'unsupported'],
          [loadComplete.or(queryComplete), 'done'],
          [isLoad.or(isQuery), 'invalid'],
        ],
        io.read.status,
      );
      io.parsed.set({ header, status, isJob: io.read.isJob.or(isQuery) });
      io.query.set({ asked: isQuery, square: latest.slice(48, 8), mode: latest.slice(56, 8) });
      io.programId.set(loaded);
    },
  });
}
