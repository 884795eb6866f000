// Lists the figures in the docs that were measured on an earlier form of a preset: npm run bench:stale
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { staleIn } from './support/stale.ts';

const pages = readdirSync('docs', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));
const stale = pages
  .sort()
  .flatMap((page) => staleIn(readFileSync(page, 'utf8')).map((finding) => `${page}:${finding}`));
console.log(stale.join('\n') || 'Every figure is for a preset as it is.');
process.exitCode = stale.length === 0 ? 0 : 1;
