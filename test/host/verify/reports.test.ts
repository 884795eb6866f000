import { expect, test } from 'vitest';
import { JunitReport, MAX_LISTED_CASES } from '../../../src/host/verify/reports/junit.ts';
import { markdownOf } from '../../../src/host/verify/reports/markdown.ts';

const AWKWARD = `<a href="x">&'\0\x1b\ud800\uffff]]>|\n\`\`\`\`Réti😀`;

test('JUnit holds only what XML allows, whatever the text', () => {
  const report = new JunitReport();
  report.add(true, () => ({
    group: 'positions',
    name: AWKWARD,
    failure: { message: AWKWARD, lines: [AWKWARD] },
  }));
  const xml = report.xml(AWKWARD, 1, [[AWKWARD, AWKWARD]], 0);
  const text = xml.replace(
    /<\?xml.*\?>|<\/?(testsuites?|testcase|failure|property|properties)( \w+="[^"<>]*")*\/?>/g,
    '',
  );
  expect(text).not.toMatch(/[<>]/);
  expect(xml).not.toMatch(/&(?!#\d+;)|[^\n\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u);
  expect(xml).toContain('Réti😀');
});

test('JUnit stays small on a huge run, and accounts for every case', () => {
  const report = new JunitReport();
  for (let index = 0; index < 100_000; index++) {
    const failure = index % 2 ? { message: 'wrong', lines: [] } : undefined;
    report.add(!!failure, () => ({ group: 'positions', name: 'x'.repeat(5000), failure }));
  }
  const xml = report.xml('run', 1, [], 0);
  expect(xml).toContain(`tests="${2 * MAX_LISTED_CASES + 2}" failures="${MAX_LISTED_CASES + 1}"`);
  expect(xml).toContain('49,000 more cases that failed');
  expect(xml.length).toBeLessThan(1e6);
});

test('in Markdown, text can leave neither its cell nor its fence', () => {
  const sections = [{ heading: 'h', lines: [AWKWARD] }];
  const lines = markdownOf({ title: AWKWARD, verdict: 'PASS', table: [['a'], [AWKWARD]], sections }).split(
    '\n',
  );
  expect(lines[0]).not.toMatch(/[<>`]/);
  expect(lines.filter((line) => line.startsWith('|')).map((row) => row.split('|').length)).toEqual([3, 3, 3]);
  expect(lines.slice(-4)).toEqual(['`````text', expect.stringContaining('Réti'), '`````', '']);
});
