import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readEntries } from '../../../src/machine/chess/collection.ts';
import { goalOf, parseEpd, perftCountsOf, type EpdLine } from '../../../src/machine/chess/epd.ts';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { MAX_LINE_LENGTH } from '../../../src/machine/chess/lines.ts';
import { unpacked } from '../../../src/platform/compression.ts';
import { decoded } from '../../../src/platform/text.ts';
import { fensOf, noting, recordsOf, refusal, STRICT } from './support.ts';

const QUEEN = '4k3/8/8/8/8/8/8/K2Q4 w - -';

const allNotes = (line: EpdLine) => ({ ...goalOf(line), ...perftCountsOf(line) });

describe('operations', () => {
  test.each([
    [' ;D1 20 ;D2 400', { perftCounts: new Map([[1, 20]]).set(2, 400) }],
    [' 0 1; D1 20; D6 8031647685', { perftCounts: new Map([[1, 20]]).set(6, 8031647685) }],
    [' 0 1;D4 197,281 # checked', { perftCounts: new Map([[4, 197281]]) }],
    [' ; bm Qd7 + ; id BK.01', { bestMoves: ['d1d7'], id: 'BK.01' }],
    [' bm Qd2 Qe1+, Kb1; am Qd8+;', { bestMoves: ['d1d2', 'd1e1', 'a1b1'], avoidMoves: ['d1d8'] }],
    [' bm #3;', { bestMoves: [], mateIn: 3 }],
    [' dm 7', { mateIn: 7 }],
    [' dm -1;', { mateIn: -1 }],
    [' bm #-2; 00:03; v=512', { mateIn: -2 }],
    [' 00:03 bm Qd2 dm 9 id x', { bestMoves: ['d1d2'], mateIn: 9, id: 'x' }],
    [' ;D1 20 D2 400', { perftCounts: new Map([[1, 20]]).set(2, 400) }],
    ['7 30; bm Qd2', { position: { halfmoveClock: 7, fullmoveNumber: 30 }, bestMoves: ['d1d2'] }],
    [' c0 "bm e4; D1 3"; id "a; \\"b\\"";', { id: 'a; "b"', bestMoves: [], perftCounts: new Map() }],
    [' id "Spassky–Fischer"', { id: 'Spassky–Fischer' }],
    [' id Test #3', { id: 'Test #3' }],
    [' hmvc 99; fmvn 120;', { position: { halfmoveClock: 99, fullmoveNumber: 120 } }],
    [' 7 30 bm Qd2', { position: { halfmoveClock: 7, fullmoveNumber: 30 }, bestMoves: ['d1d2'] }],
  ])('%s', (operations, expected) => {
    const line = parseEpd(QUEEN + operations);
    expect({ ...line, ...allNotes(line) }).toMatchObject(expected);
  });

  test.each([`"${QUEEN}" id x`, `"${QUEEN} id x"`, `"${QUEEN} id ""x"";"`])('quotes round %s', (line) => {
    expect(parseEpd(line).id).toBe('x');
  });

  test.each([
    [' ;D1 twenty', '"D1" takes one whole number, not "twenty"'],
    [' ;D1 20; D1 21', 'depth 1 has two different counts'],
    [' bm Qe3', '"Qe3" is not a legal move'],
    [' bm ;', '"bm" names no move'],
    [' dm soon', '"dm" takes one whole number'],
  ])('%s spoils a record only for a command that needs it', async (operations, cause) => {
    const text = `${QUEEN}\r\n\r\n${QUEEN}${operations}`;
    await expect(recordsOf(text, STRICT, allNotes)).rejects.toMatchObject(refusal(3, cause));
    expect(await recordsOf(text, noting([]), allNotes)).toHaveLength(1);
    expect(await recordsOf(text)).toHaveLength(2);
  });

  test.each([' id "open', ' 0 1 20 400', ' 1-0', ' | 35 | 0.5', ',35,1', ' (Morphy) "a" 3.5%', ' hmvc many'])(
    'the note %s is passed over',
    async (note) => expect(await fensOf(QUEEN + note)).toEqual([`${QUEEN} 0 1`]),
  );

  test('a second position on a line is not lost in silence', async () => {
    const notes: string[] = [];
    await recordsOf(`${QUEEN} ${QUEEN}\n${QUEEN} id "a"; ${QUEEN}`, noting(notes));
    expect(notes).toEqual([1, 2].map((line) => `${line}: a second position on the line is passed over`));
  });
});

describe('other lists', () => {
  const FULL = `${QUEEN} 0 1`;
  test.each([
    ['blocks', `id a "b"\nepd ${QUEEN}\nperft 1 20\n\nepd startpos\n`],
    ['commas', `Id,FEN,D1\n"a ""b""",${FULL},20\n,,\n,startpos,\n`],
    [
      'semicolons under a title',
      `sep=;\nMy suite\n\nname;Fen;D1;note\na "b";"${FULL}";20;"two\nlines"\n;${START_FEN};;`,
    ],
    ['tabs', `id\tD1\tFEN\na "b"\t20\t${FULL}\n\t\t${START_FEN}`],
  ])('with %s give the records of the same EPD', async (_, text) => {
    const records = await recordsOf(text, STRICT, perftCountsOf);
    expect(records.map(({ id, perftCounts }) => [id, [...perftCounts!]])).toEqual([
      ['a "b"', [[1, 20]]],
      [undefined, []],
    ]);
    expect(await fensOf(text)).toEqual([FULL, START_FEN]);
  });

  test('a table with no titles gives the column that holds positions', async () => {
    expect(await fensOf(`a1,${FULL},600\na2,${START_FEN},700`)).toEqual([FULL, START_FEN]);
  });

  test.each([
    [`id,FEN\na,${FULL}\nb,8/8 w - -`, 3, 'a FEN starts with 8 ranks'],
    [`id,FEN\n"a,${FULL}\nb,${FULL}`, 2, 'never closed'],
    ['id a\nperft 1 20', 2, 'a "perft" line after one'],
  ])('%j is refused', async (text, line, cause) => {
    await expect(recordsOf(text, noting([]))).rejects.toMatchObject(refusal(line, cause));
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
    ['gzip', gzipSync(clean)],
    ['NUL and Ctrl-Z', Buffer.from(`${clean.replaceAll('\n', '\0\r\n')}\x1a`)],
  ];

  test.each(forms)('%s gives the same records, whole or in pieces', async (_, bytes) => {
    const expected = await recordsOf(clean);
    expect(expected.map(({ id, line }) => [id, line])).toEqual([
      ['Réti', 1],
      [undefined, 2],
    ]);
    expect(await recordsOf([bytes])).toEqual(expected);
    const pieces = Array.from({ length: bytes.length / 7 + 1 }, (_, at) =>
      bytes.subarray(7 * at, 7 * at + 7),
    );
    expect(await recordsOf(pieces)).toEqual(expected);
  });

  test.each(['utf8', 'latin1'] as const)(
    'an accent in %s is right after any amount of ASCII',
    async (encoding) => {
      const records = await recordsOf([Buffer.from(`${QUEEN}\n`.repeat(5000)), Buffer.from(clean, encoding)]);
      expect(records.at(-2)!.id).toBe('Réti');
    },
  );

  test('blank lines and comments are passed over', async () => {
    expect(await fensOf(`\n# [a suite]\n \t\n${START_FEN} # first\n  # 1. e4\n`)).toEqual([START_FEN]);
  });

  test('a file of another kind is named as such', async () => {
    await expect(recordsOf('\nDear Sir')).rejects.toMatchObject(
      refusal(2, 'neither a FEN or EPD position nor'),
    );
    await expect(recordsOf([Buffer.from('BZh91AY&SY')])).rejects.toThrow('packed with bzip2');
    await expect(recordsOf([gzipSync(clean).subarray(0, 50)])).rejects.toThrow(
      'gzip data is damaged or cut short',
    );
  });

  test('an endless line is refused at the limit', async () => {
    function* endless() {
      for (;;) yield Buffer.alloc(65_536, 'p');
    }
    await expect(recordsOf(endless())).rejects.toMatchObject(
      refusal(1, `limit of ${MAX_LINE_LENGTH} characters`),
    );
  });

  test.each([`${START_FEN}\n`, '[Event "?"]\n1. e4 *\n'])(
    'input is read only as it is needed: %j',
    async (text) => {
      let chunks = 0;
      function* endless() {
        for (; ; chunks++) yield Buffer.from(text);
      }
      const records = readEntries(decoded(unpacked(endless())), STRICT);
      for (let count = 0; count < 10; count++) await records.next();
      expect(chunks).toBeLessThanOrEqual(10);
    },
  );
});
