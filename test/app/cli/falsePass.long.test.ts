import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { needs } from '../../support/programs.ts';
import {
  BY_BUILT_NAME,
  BY_MACRO,
  BY_RELATIVE_MACRO,
  coreBeside,
  expectEditSeen,
  QUICK_CHECK,
} from './ownVerilog.ts';
import { cassius } from './support.ts';

test.for([BY_MACRO, BY_BUILT_NAME])(
  'Verilator sees an edit to included file %#',
  async (including, context) => {
    needs(context, 'verilator');
    await expectEditSeen('verilator', including);
  },
);

test.for(['sim', 'verilator', 'icarus'])(
  '%s refuses a second copy that only a macro brings in',
  async (device, context) => {
    needs(context, 'verilator', 'iverilog');
    const at = await coreBeside({ 'list.f': 'copy.v' });
    writeFileSync(at('copy.v'), `\`ifdef COPY\n${readFileSync(at('core/cassius_core.v'), 'utf8')}\`endif\n`);
    const args = ['--rtl', at('core'), '--filelist', at('list.f'), '--define', 'COPY', '--device', device];
    const { status, stderr } = await cassius(['cosim', ...args, ...QUICK_CHECK]);
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/Re-definition|Duplicate declaration|already (been )?declared/),
    ]);
  },
);

test.for([
  [BY_MACRO, 'config.vh'],
  [BY_RELATIVE_MACRO, 'config.vh'],
  // Nothing says that this is Verilog, so only Icarus finds it.
  [BY_MACRO, 'settings.cfg'],
] as const)('Icarus sees an edit to included file %#', async ([including, name], context) => {
  needs(context, 'iverilog');
  await expectEditSeen('icarus', including, name);
});
