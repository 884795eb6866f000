/** JUnit XML, as CI servers read it: a test case for each position and each protocol exercise. */
import { printable } from '../../../machine/chess/notationError.ts';
import { counted } from '../wording.ts';

/** Past so many cases that pass, or that fail, one more case stands for the rest. */
export const MAX_LISTED_CASES = 1000;
const MAX_NAME_LENGTH = 300;

export interface TestCase {
  readonly group: 'positions' | 'protocol';
  readonly name: string;
  /** `lines` may grow until the XML is made. */
  readonly failure?: { readonly message: string; readonly lines: readonly string[] };
}

/** XML has no way to write most control characters, half a surrogate pair, or the last two code points. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function shortened(text: string): string {
  return text.length > MAX_NAME_LENGTH ? `${text.slice(0, MAX_NAME_LENGTH)}...` : text;
}

function attributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escaped(shortened(String(value)))}"`)
    .join(' ');
}

function caseXml({ group, name, failure }: TestCase): string {
  const opening = `    <testcase ${attributes({ classname: `cosim.${group}`, name })}`;
  if (!failure) return `${opening}/>`;
  const text = failure.lines.map(escaped).join('\n');
  return `${opening}>\n      <failure ${attributes({ message: failure.message })}>${text}</failure>\n    </testcase>`;
}

function suiteXml(totals: Readonly<Record<string, string | number>>, body: readonly string[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${attributes(totals)}>`,
    `  <testsuite ${attributes(totals)}>`,
    ...body,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

/** The report of a run that ended without a verdict. */
export function errorXml(name: string, cause: readonly string[]): string {
  return suiteXml({ name, tests: 1, failures: 0, errors: 1, time: 0 }, [
    `    <testcase ${attributes({ classname: 'cosim', name: 'run' })}>`,
    `      <error ${attributes({ message: cause[0] })}>${cause.map(escaped).join('\n')}</error>`,
    '    </testcase>',
  ]);
}

export type Property = readonly [name: string, value: string | number];

export class JunitReport {
  private readonly listed: TestCase[] = [];
  private readonly counts = { passed: 0, failed: 0 };

  /** `describe` is called only if the case is listed. */
  add(hasFailed: boolean, describe: () => TestCase): void {
    if (++this.counts[hasFailed ? 'failed' : 'passed'] <= MAX_LISTED_CASES) this.listed.push(describe());
  }

  xml(name: string, seconds: number, properties: readonly Property[], skipped: number): string {
    const cases = [...this.listed, ...this.unlisted()];
    const failures = cases.filter(({ failure }) => failure).length;
    return suiteXml({ name, tests: cases.length, failures, errors: 0, skipped, time: seconds.toFixed(3) }, [
      '    <properties>',
      ...properties.map(([name, value]) => `      <property ${attributes({ name, value })}/>`),
      '    </properties>',
      ...cases.map(caseXml),
    ]);
  }

  private unlisted(): TestCase[] {
    return Object.entries(this.counts)
      .filter(([, count]) => count > MAX_LISTED_CASES)
      .map(([outcome, count]) => {
        const name = `${counted(count - MAX_LISTED_CASES, 'more case')} that ${outcome}`;
        const failure = { message: name, lines: ['--json lists them all.'] };
        return { group: 'positions', name, failure: outcome === 'failed' ? failure : undefined };
      });
  }
}
