import { expect, it } from 'vitest';
import { runOnVerilog, stageVerilog } from '../../../src/compiler/toolchain/stageVerilog.ts';
import { rtlOf } from '../../../src/host/device/rtl.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { DISTINCT_PRESETS } from '../../../src/machine/design/presets.ts';

it.each(DISTINCT_PRESETS.map(({ name }) => name))(
  'Yosys finds no latch, loop or undriven wire in %s',
  async (name) => {
    const verilog = stageVerilog(rtlOf(resolveDesign({ extends: name })));
    const script = ['proc', 'select -assert-none t:$*latch*', 'flatten', 'tee -q -o report check -assert'];
    const { files } = await runOnVerilog(verilog, { script, outputs: ['report'] }, {});
    expect(files.report).toContain('Found and reported 0 problems');
  },
);
