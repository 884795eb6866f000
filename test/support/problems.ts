/** For tests that pin an error's whole text. A line marked `// @a` is `@a` in the text, so its place is pinned too. */
import { readFileSync } from 'node:fs';
import {
  Bool,
  defineModule,
  elaborate,
  HdlError,
  SInt,
  UInt,
  type ModuleBuilder,
} from '../../src/compiler/hdl/index.ts';
import type { ValuesOf } from '../../src/compiler/hdl/struct.ts';
import { packageRoot } from '../../src/platform/files.ts';

function markOf(place: string, file: string, line: string) {
  const text = readFileSync(packageRoot + file, 'utf8').split('\n')[Number(line) - 1];
  return /\/\/ (@\w+)$/.exec(text)?.[1] ?? place;
}

/** A line for each problem. */
export function textOf(mistake: () => unknown) {
  try {
    mistake();
  } catch (error) {
    if (!(error instanceof HdlError)) throw error;
    return error.message
      .replaceAll(packageRoot, '<root>')
      .replace(/<root>(\S+?):(\d+)/g, markOf)
      .replaceAll('\n  Fix: ', ' Fix: ')
      .split('\n');
  }
  return [];
}

export const inputs = { go: Bool, octet: UInt(8), nibble: UInt(4), level: SInt(8) };
export const outputs = { out: UInt(8) };
type Body = (m: ModuleBuilder, io: ValuesOf<typeof inputs & typeof outputs>) => unknown;

export function problems(body: Body) {
  return textOf(() => elaborate(defineModule('top', { inputs, outputs, body }))); // @top
}

/** What gets past the compiler when nobody checks the types. */
export const untyped = (value: unknown) => value as never;

export const relay = defineModule('relay', {
  inputs: { a: UInt(8) },
  outputs: { b: UInt(8) },
  body: (_, io) => io.b.set(io.a),
});
