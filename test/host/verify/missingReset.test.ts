/** A register with no reset starts at zero on `sim`. The other two simulators must find it. */
import { expect, test } from 'vitest';
import { loadDesign } from '../../../src/host/device/designFile.ts';
import { rtlOf } from '../../../src/host/device/rtl.ts';
import { needs } from '../../support/programs.ts';
import { LEAN, open } from '../device/support.ts';

const whole = rtlOf(await loadDesign(LEAN));
/** Hello needs only the link, and without the searcher's body the builds are quick. */
const hollow = whole.files['cassius_searcher.v'].replace(/^\);[^]*endmodule/m, ');\nendmodule');
const sound = { ...whole, files: { ...whole.files, 'cassius_searcher.v': hollow } };

function withoutReset(register: string) {
  const text = sound.files['cassius_transmitter.v']
    .replace(new RegExp(`if \\(rst\\) ${register} <= \\S+;\\s*else `), '')
    .replace(new RegExp(` ${register} = \\S+;`), '');
  return { ...sound, files: { ...sound.files, 'cassius_transmitter.v': text } };
}

test('icarus fails on the X', async (context) => {
  needs(context, 'iverilog', 'vvp');
  await open({ device: 'icarus', rtl: sound });
  const opening = open({ device: 'icarus', rtl: withoutReset('sending') });
  await expect(opening).rejects.toThrow('drives X or Z on m_axis_tvalid');
});

test('verilator fails unless its random initial state happens to be right', async (context) => {
  needs(context, 'verilator', 'make');
  const outcomes = new Set();
  for (let seed = 1; seed <= 16; seed++) {
    const opening = open({ device: 'verilator', rtl: withoutReset('checked'), quickBuild: true, seed });
    outcomes.add(await opening.then(() => 'right').catch(({ name }) => name));
  }
  expect(outcomes).toEqual(new Set(['right', 'CoreFault']));
});
