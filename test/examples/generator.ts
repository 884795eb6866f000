import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { folderWith } from '../host/device/support.ts';
import { example } from './support.ts';

export const EXAMPLE = ['--part', 'generator', '--filelist', fileURLToPath(example('generator/files.f'))];

/** The flags for a copy of the example in which each text is replaced. */
export function exampleWith(...edits: (readonly [from: string, to: string])[]) {
  const names = readdirSync(example('generator/rtl'));
  let texts = names.map((name) => readFileSync(example(`generator/rtl/${name}`), 'utf8'));
  for (const [from, to] of edits) {
    expect(texts.join('')).toContain(from);
    texts = texts.map((text) => text.replace(from, to));
  }
  const folder = folderWith(Object.fromEntries(names.map((name, index) => [name, texts[index]])));
  return ['--part', 'generator', '--rtl', folder, '--top', 'adaptor'];
}
