import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { parseEpd } from '../../../src/machine/chess/epd.ts';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { MAX_LINE_BYTES } from '../../../src/machine/chess/lines.ts';
import { readRecords } from '../../../src/machine/chess/records.ts';
import { fensOf, recordsOf, refusal } from './support.ts';

const QUEEN = '4k3/8/8/8/8/8/8/K2Q4 w - -';

describe('operations', () => {
  test.each([
    [' ;D1 20 ;D2 400', { perftCounts: new Map([[1, 20]]).set(2, 400) }],
    [' 0 1; D1 20; D6 8031647685', { perftCounts: new Map([[1, 20]]).set(6, 8031647685) }],
    [' 0 1;D4 197,281 # checked', { perftCounts: new Map([[4, 197281]]) }],
    [' ; bm Qd7 + ; id BK.01', { bestMoves: ['d1d7'], id: 'BK.01' }],
    [' bm Qd2 Qe1+, Kb1; am Qd8+;', { bestMoves: ['d1d2', 'd1e1', 'a1b1'], avoidMoves: ['d1d8'] }],
    [' bm #3;', { bestMoves: [], mateIn: 3 }],
    [' dm 7', { mateIn: 7 }],
    [' c0 "bm e4; D1 3"; id "a; \\"b\\"";', { id: 'a; "b"', bestMoves: [], perftCounts: new Map() }],
    [' id Test #3', { id: 'Test #3' }],
    [' hmvc 99; fmvn 120;', { position: { halfmoveClock: 99, fullmoveNumber: 120 } }],
    [' 7 30 bm Qd2', { position: { halfmoveClock: 7, fullmoveNumber: 30 }, bestMoves: ['d1d2'] }],
  ])('%s', (operations, expected) => {
    expect(parseEpd(QUEEN + operations)).toMatchObject(expected);
  });

  test.each([`"${QUEEN}" id x`, `"${QUEEN} id x"`, `"${QUEEN} id ""x"";"`])('quotes round %s', (line) => {
    expect(parseEpd(line).id).toBe('x');
  });

  test.each([
    [' ;D1 twenty', '"D1" takes one whole number, not "twenty"'],
    [' ;D1 20 D2 400', '"D1" takes one whole number'],
    [' ;D1 20; D1 21', 'depth 1 has two different counts'],
    [' bm Qe3', '"Qe3" is not a legal move'],
    [' bm ;', '"bm" names no move'],
    [' id "open', 'a quotation mark is never closed'],
    [' 0 1 20 400', '"20" follows the position, but is not an operation'],
    [` ${QUEEN}`, 'the halfmove clock must be'],
    [` id "a"; ${QUEEN}`, 'is not an operation'],
  ])('refuses %s, with its line', async (operations, cause) => {
    await expect(recordsOf(`${QUEEN}\r\n\r\n${QUEEN}${operations}`)).rejects.toMatchObject(refusal(3, cause));
  });
});

describe('files', () => {
  const clean = `${QUEEN} id "Réti";\n${START_FEN} ;D1 20\n`;
  const utf16 = (text: string) => Buffer.from(text, 'utf16le');
  const forms: [string, Buffer][] = [
    ['a BOM', Buffer.from(`\ufeff${clean}`)],
    ['a BOM on each line', Buffer.from(clean.replace(/^/gm, '\ufeff'))],
    ['UTF-16LE', utf16(`\ufeff${clean}`)],
    ['UTF-16BE', utf16(`\ufeff${clean}`).swap16()],
    ['UTF-16 with no mark', utf16(clean)],
    ['Latin-1', Buffer.from(clean, 'latin1')],
    ['CRLF', Buffer.from(clean.replaceAll('\n', '\r\n'))],
    ['CR', Buffer.from(clean.replaceAll('\n', '\r'))],
    ['no final newline', Buffer.from(clean.trim())],
    ['NUL and Ctrl-Z', Buffer.from(`${clean.replaceAll('\n', '\0\r\n')}\x1a`)],
  ];

  test.each(forms)('%s gives the same records, whole or a byte at a time', async (_, bytes) => {
    const expected = await recordsOf(clean);
    expect(expected.map(({ id, line }) => [id, line])).toEqual([
      ['Réti', 1],
      [undefined, 2],
    ]);
    expect(await recordsOf([bytes])).toEqual(expected);
    expect(await recordsOf([...bytes].map((byte) => Uint8Array.of(byte)))).toEqual(expected);
  });

  test('blank lines and comments are passed over', async () => {
    expect(await fensOf(`\n# [a suite]\n \t\n${START_FEN} # first\n  # 1. e4\n`)).toEqual([START_FEN]);
  });

  test('a file of another kind is named as such', async () => {
    await expect(recordsOf('\nDear Sir')).rejects.toMatchObject(
      refusal(2, 'neither a FEN or EPD position nor'),
    );
    await expect(recordsOf([gzipSync(clean)])).rejects.toMatchObject(refusal(1, 'compressed with gzip'));
  });

  test('an endless line is refused at the limit', async () => {
    function* endless() {
      for (;;) yield Buffer.alloc(65_536, 'p');
    }
    await expect(recordsOf(endless())).rejects.toMatchObject(refusal(1, `limit of ${MAX_LINE_BYTES} bytes`));
  });

  test.each([`${START_FEN}\n`, '[Event "?"]\n1. e4 *\n'])(
    'input is read only as it is needed: %j',
    async (text) => {
      let chunks = 0;
      function* endless() {
        for (; ; chunks++) yield Buffer.from(text);
      }
      const records = readRecords(endless());
      for (let count = 0; count < 10; count++) await records.next();
      expect(chunks).toBeLessThanOrEqual(10);
    },
  );
});
