// Prints the headline figures of a JSON report, and fails unless a condition on it holds.
import { readFileSync } from 'node:fs';
import { argv, exit, stdout } from 'node:process';
import { runInNewContext } from 'node:vm';

const [file, condition] = argv.slice(2);
const report = JSON.parse(readFileSync(file, 'utf8'));
const figures = Object.entries(report).filter(([, value]) => typeof value === 'number');
stdout.write(`  ${figures.map(([key, value]) => `${key} ${value}`).join(', ')}\n`);
if (runInNewContext(condition, { r: report }) !== true) {
  stdout.write(`  Expected ${condition}\n${JSON.stringify(report.failures?.slice(0, 3) ?? [], null, 2)}\n`);
  exit(1);
}
