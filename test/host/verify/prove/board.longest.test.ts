import { expect, test } from 'vitest';
import { rtlOf } from '../../../../src/host/device/rtl.ts';
import { proofsOf, prove, signalsLacking } from '../../../../src/host/verify/prove/prove.ts';
import { resolveDesign } from '../../../../src/machine/design/design.ts';
import { needs } from '../../../support/programs.ts';

function subject(preset: string, name: string, module: string, from: string | RegExp, to: string) {
  const design = resolveDesign({ extends: preset });
  const [rtl, file] = [rtlOf(design), `cassius_${module}.v`];
  const edited = rtl.files[file].replace(from, to);
  expect(edited).not.toBe(rtl.files[file]);
  const proof = proofsOf(design).find((each) => each.name === name)!;
  return [proof, { ...rtl, files: { ...rtl.files, [file]: edited } }] as const;
}

test.for([
  ['make', 'a right outlives its rook', 'pocket', 'board', " | (move_to == 6'd0)", '', /castling_whiteLong/],
  [
    'unmake',
    'the king is not put back',
    'pocket',
    'board_kings',
    'unmake ? delta_removed',
    'unmake ? delta_added',
    /kings_/,
  ],
  [
    'counts',
    'a new knight is not counted',
    'pocket',
    'board_census',
    'white_knight_gains = promotes',
    "white_knight_gains = 1'b0",
    /white_knight/,
  ],
  [
    'key',
    'a victim stays in the key',
    'brutus',
    'hasher',
    '(left ^ arrived ^ other)',
    '(left ^ arrived)',
    /key/,
  ],
  [
    'load',
    'the count of a loaded piece is wrong',
    'pocket',
    'board_census',
    '(load_piece_kind == KIND_ROOK)',
    '(load_piece_kind == KIND_QUEEN)',
    /white_rook/,
  ],
] as const)('the proof of %s fails if %s', async ([name, , preset, module, from, to, signal], context) => {
  needs(context, 'yosys');
  const { holds, counterexample } = await prove(...subject(preset, name, module, from, to), { native: true });
  expect([holds, counterexample?.differences[0].signal]).toEqual([false, expect.stringMatching(signal)]);
});

test('a signal that the Verilog lacks is named', () => {
  expect(signalsLacking(...subject('brutus', 'key', 'hasher', /leftPlace/g, 'other_name'))).toEqual([
    'hasher.leftPlace',
  ]);
});
