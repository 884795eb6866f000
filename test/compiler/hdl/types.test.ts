/** What the type checker says about the DSL, as its users get it: through declarations without internals. */
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import * as hdl from '../../../src/compiler/hdl/index.ts';
import { packageRoot } from '../../../src/platform/files.ts';

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.NodeNext,
  lib: ['lib.es2023.d.ts'],
  types: [],
  allowImportingTsExtensions: true,
  skipDefaultLibCheck: true,
};

const ACCEPTED = [
  'byte.set(byte.add(1).xor(nibble.extend(8)))',
  'byte.set(signed.asUInt())',
  'byte.set(computed)',
  'computed.set(nibble)',
  'byte.set(mux(go, byte, 0))',
  'byte.set(nibble.mul(nibble))',
  'byte.set(nibble.mul(3))',
  'signed.set(nibble.mul(-3))',
  'signed.set(nibble.addWide(signed))',
  "pair.set(m.row('each', 2, ({ index }) => ({ one: pair.at(index) })).one)",
  "byte.set(m.tree('sum', 2, { leaf: (i) => ({ n: pair.at(i) }), branch: (a, b) => ({ n: a.n.add(b.n) }) }).n)",
  "move.set({ ...move, side: 'white' })",
  'pair.set([byte, 3])',
  "m.instance('child', child, { a: byte }).b.set(nibble)",
  "m.fsm('state', { idle: { exits: [{ if: go, goto: 'idle' }] } }).is('idle')",
];

const REFUSED = [
  'byte.set(nibble)',
  'byte.add(nibble)',
  'byte.lt(nibble)',
  'byte.eq(signed)',
  'byte.set(signed)',
  'byte.set(byte.asBits())',
  'byte.asBits().add(1)',
  'byte.set(byte.addWide(signed))',
  'byte.set(nibble.mul(-3))',
  'byte.set(nibble.subWide(1))',
  "m.row('each', 2, ({ index }) => ({ one: pair.at(index) })).one.at(0).set(nibble)",
  'byte.set(byte.truncate(4))',
  'byte.set(byte.slice(0, 7))',
  'byte.shl(signed)',
  'byte.set(go)',
  'go.and(byte)',
  'mux(go, byte, nibble)',
  'equal(byte, nibble)',
  'move.set({ ...move, to: byte })',
  'move.set({ to: nibble })',
  "move.side.is('red')",
  'pair.set([byte, nibble])',
  'pair.setAt(nibble, nibble)',
  "m.reg('count', UInt(8), { init: nibble })",
  "m.memory('words', UInt(8), 4).write(0, nibble)",
  "m.instance('child', child, { a: nibble })",
  "m.fsm('state', { idle: { exits: [{ goto: 'busy' }] } })",
  'UInt(8).leaves',
  'child.site',
];

const HEAD =
  `import { Bool, defineModule, Enum, equal, mux, SInt, Struct, UInt, Vec, type ModuleBuilder } from './index.js';
declare const m: ModuleBuilder, width: number;
const Move = Struct({ to: UInt(4), side: Enum('Side', ['white', 'black']) });
const { go, byte, nibble, signed } = m.wires({ go: Bool, byte: UInt(8), nibble: UInt(4), signed: SInt(8) });
const { computed, move, pair } = m.wires({ computed: UInt(width), move: Move, pair: Vec(2, UInt(8)) });
const child = defineModule('child', { inputs: { a: UInt(8) }, outputs: { b: UInt(4) }, body() {} });`.split(
    '\n',
  );

/** The declarations, under a folder that exists only for the checker. */
function declarations(folder: string) {
  const rootDir = join(packageRoot, 'src/compiler/hdl');
  const emit = { declaration: true, emitDeclarationOnly: true, stripInternal: true, noCheck: true };
  const files = new Map<string, string>();
  const program = ts.createProgram([join(rootDir, 'index.ts')], {
    ...OPTIONS,
    ...emit,
    rootDir,
    outDir: folder,
  });
  program.emit(undefined, (name, text) => files.set(name, text));
  return files;
}

test('the declarations compile, and widths, signs and names that differ are type errors', () => {
  const folder = join(packageRoot, 'declarations');
  const snippets = join(folder, 'snippets.ts');
  const lines = [...HEAD, ...ACCEPTED, ...REFUSED];
  const files = declarations(folder).set(snippets, lines.join(';\n'));
  const host = ts.createCompilerHost(OPTIONS);
  host.directoryExists = (name) => name.startsWith(folder) || ts.sys.directoryExists(name);
  host.fileExists = (name) => files.has(name) || ts.sys.fileExists(name);
  host.readFile = (name) => files.get(name) ?? ts.sys.readFile(name);
  const complaints = ts
    .getPreEmitDiagnostics(ts.createProgram([snippets], { ...OPTIONS, noEmit: true }, host))
    .map(({ file, start, messageText }) =>
      file?.fileName === snippets
        ? lines[file.getLineAndCharacterOfPosition(start!).line]
        : `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    );
  expect([...new Set(complaints)]).toEqual(REFUSED);
});

test('the entry point exports what it has promised, and no more', () => {
  expect(Object.keys(hdl).sort().join(' ')).toBe(
    'Bits Bool Bounded Enum HdlError SInt Stream Struct UInt Vec adderTree all any arbiter bitsFor choose ' +
      'countOnes defineBlackBox defineModule defineVerilogModule elaborate equal fifo fires flipped lookup ' +
      'microcoded mux pack recordOf several',
  );
});
