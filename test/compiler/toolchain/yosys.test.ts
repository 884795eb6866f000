import { expect, test } from 'vitest';
import { runYosys, YosysError } from '../../../src/compiler/toolchain/yosys.ts';
import { needs } from '../../support/programs.ts';

const files = { 'a.v': 'module a(input x, output y); assign y = ~x; endmodule' };

test.for([false, true])('results, progress and errors, with native %s', async (native, context) => {
  if (native) needs(context, 'yosys');
  const passes: string[] = [];
  const script = ['read_verilog a.v', 'tee -q -o cells.txt stat', 'write_json'];
  const result = await runYosys(
    { files, script, outputs: ['cells.txt'] },
    { native, onProgress: (pass) => passes.push(pass) },
  );
  expect(Object.keys(JSON.parse(result.stdout).modules)).toEqual(['a']);
  expect(result.files['cells.txt']).toContain('$not');
  expect(passes).toContain('JSON backend');
  await expect(runYosys({ files, script: ['read_verilog b.v'] }, { native })).rejects.toBeInstanceOf(
    YosysError,
  );
});

test('an abort ends a run', async () => {
  const controller = new AbortController();
  const run = runYosys({ files, script: ['read_verilog a.v'] }, { signal: controller.signal });
  controller.abort(new Error('enough'));
  await expect(run).rejects.toThrow('enough');
});
