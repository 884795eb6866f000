import { readFileSync } from 'node:fs';

export interface Block {
  readonly language: string;
  readonly code: string;
  /** Of its first line of code. */
  readonly line: number;
  /** The name in a first line such as `// design.ts`. */
  readonly file?: string;
}

/** The fenced blocks of a Markdown file. */
export function blocksOf(path: string | URL): Block[] {
  const text = readFileSync(path, 'utf8');
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    line: text.slice(0, index).split('\n').length + 1,
    file: /^\/\/ ([\w.]+\.ts)\n/.exec(code)?.[1],
  }));
}
