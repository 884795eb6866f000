/** JUnit XML, as CI servers read it: a test case for each position and each protocol exercise. */
import { type Attributes, block, el, type Markup } from '../../../platform/wording/markup.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import { printable, shortened } from '../../../platform/wording/printable.ts';

/** Past so many cases that pass, or that fail, one more case stands for the rest. */
export const MAX_LISTED_CASES = 1000;

export interface TestCase {
  readonly group: 'positions' | 'protocol';
  readonly name: string;
  /** `lines` may grow until the XML is made. */
  readonly failure?: { readonly message: string; readonly lines: readonly string[] };
}

function shown(values: Readonly<Record<string, string | number>>): Attributes {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, printable(shortened(String(value)))]),
  );
}

function caseXml({ group, name, failure }: TestCase): Markup {
  const cause = failure && el('failure', shown({ message: failure.message }), failure.lines.join('\n'));
  return el('testcase', shown({ classname: `cosim.${group}`, name }), cause ?? null);
}

function suiteXml(totals: Readonly<Record<string, string | number>>, body: readonly Markup[]): string {
  const suites = block('testsuites', shown(totals), [block('testsuite', shown(totals), body)]);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${suites.text}\n`;
}

/** The report of a run that ended without a verdict. */
export function errorXml(name: string, cause: readonly string[]): string {
  const error = el('error', shown({ message: cause[0] }), cause.join('\n'));
  const totals = { name, tests: 1, failures: 0, errors: 1, time: 0 };
  return suiteXml(totals, [el('testcase', { classname: 'cosim', name: 'run' }, error)]);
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
      block(
        'properties',
        {},
        properties.map(([name, value]) => el('property', shown({ name, value }))),
      ),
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
