import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { rtlOf } from '../../../src/host/device/rtl.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { DISTINCT_PRESETS } from '../../../src/machine/design/presets.ts';
import { RUNS_LONG_TESTS } from '../../support/long.ts';
import { needs } from '../../support/programs.ts';

const NAMES = RUNS_LONG_TESTS ? DISTINCT_PRESETS.map(({ name }) => name) : ['brutus', 'pocket'];

describe.each(NAMES)('the Verilog of %s', (name) => {
  const rtl = rtlOf(resolveDesign({ extends: name }));
  const folder = mkdtempSync(join(tmpdir(), 'cassius-lint-'));
  for (const [file, text] of Object.entries(rtl.files)) writeFileSync(join(folder, file), text);
  afterAll(() => rmSync(folder, { recursive: true }));

  function verdictOf(program: string, ...flags: string[]) {
    const args = [...flags, ...Object.keys(rtl.files)];
    const { status, stdout, stderr } = spawnSync(program, args, { cwd: folder, encoding: 'utf8' });
    return { status, output: stdout + stderr };
  }

  it('gives Verilator nothing to say, with every warning on', (context) => {
    needs(context, 'verilator');
    expect(Object.values(rtl.files).join()).not.toMatch(/verilator(?<!`ifndef VERILATOR)/i);
    expect(verdictOf('verilator', '--lint-only', '-Wall')).toEqual({ status: 0, output: '' });
  });

  it('compiles in Icarus as Verilog-2005', (context) => {
    needs(context, 'iverilog');
    expect(verdictOf('iverilog', '-g2005', '-Wall', '-o', 'core.vvp')).toEqual({ status: 0, output: '' });
  });
});
