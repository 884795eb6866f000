import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatFen, parseFen } from '../../../src/machine/chess/fen.ts';
import { MAX_LINE_LENGTH } from '../../../src/machine/chess/lines.ts';
import { NotationError } from '../../../src/machine/chess/notationError.ts';
import type { Position } from '../../../src/machine/chess/position.ts';
import { noting, recordsOf } from './support.ts';

const FEN = 'r3k2r/1P6/8/3pP3/8/1N3N2/8/R3K2R w KQkq d6 0 20';
const EPD = `${FEN}; bm exd6 O-O; am b8=N; id "a;b"; D1 40\r\n# note\n4k3/8/8/8/8/8/8/K2Q4 w - - bm #3; hmvc 4;\n`;
const PGN = `[Event "a"]\n[FEN "${FEN}"]\n\n20. exd6 {x} O-O $1 (20... Kd7 (20... Rb8)) 21. bxa8=Q 1-0\n\n1. e4 e5 *\n`;
const SETTINGS = { seed: 1, numRuns: 1500 };

/** The sample with a few stretches cut out or written over. */
function damaged(sample: string) {
  const insert = fc.oneof(
    fc.string({ unit: fc.constantFrom(...sample), maxLength: 3 }),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  const edit = fc.tuple(fc.noBias(fc.nat(sample.length)), fc.nat(3), insert);
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), sample),
    );
}

function expectLegal(position: Position) {
  expect(parseFen(formatFen(position))).toEqual(position);
}

async function expectReadOrRefused(content: string | Uint8Array[]) {
  try {
    for (const { position } of await recordsOf(content, noting([]))) expectLegal(position);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    expect(error.line).toBeGreaterThan(0);
    expect(error.message).toMatch(/^\P{Cc}{10,400}$/u);
  }
}

test('the samples are sound', async () => {
  expect([(await recordsOf(EPD)).length, (await recordsOf(PGN)).length]).toEqual([2, 7]);
});

test('a damaged FEN is a legal position or a NotationError', () => {
  const property = fc.property(damaged(FEN), (text) => {
    try {
      expectLegal(parseFen(text));
    } catch (error) {
      expect(error).toBeInstanceOf(NotationError);
    }
  });
  fc.assert(property, SETTINGS);
});

test.each([
  ['EPD', EPD],
  ['PGN', PGN],
])('damaged %s is read, or refused with a line', async (_, sample) => {
  await fc.assert(fc.asyncProperty(damaged(sample), expectReadOrRefused), SETTINGS);
});

test('arbitrary bytes are read, or refused with a line', async () => {
  await fc.assert(fc.asyncProperty(fc.array(fc.uint8Array()), expectReadOrRefused), {
    ...SETTINGS,
    numRuns: 300,
  });
});

// A pattern that backtracks would take hours over one of these lines.
test.each([`${FEN} `, `${FEN}; bm `, '1. e4 ', '[Event "', 'id,FEN\n', 'e4\nd4 '])(
  'the longest line after %j ends',
  async (start) => {
    for (const unit of ['a', ' ', '1', '+', '"', '\\', '" ', '{', '(', ';']) {
      await expectReadOrRefused(`${start}${unit.repeat(MAX_LINE_LENGTH / unit.length - 100)}x`);
    }
  },
);
