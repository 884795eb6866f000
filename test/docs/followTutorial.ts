/**
 * Follows docs/learn/tutorial.md in the working folder: it saves each file, runs each command, and looks for each
 * piece of text in what the command before it printed. .ci/package runs this.
 */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { blocksOf } from './blocks.ts';

function run(command: string) {
  console.log(`$ ${command}`);
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: 'utf8' });
  const expected = Number(/# exits with (\d)$/.exec(command)?.[1] ?? 0);
  assert.equal(status, expected, `The status is ${status}, not ${expected}:\n${stdout}${stderr}`);
  return stdout;
}

let printed = '';
for (const { language, code, file, line } of blocksOf(
  new URL('../../docs/learn/tutorial.md', import.meta.url),
)) {
  if (file !== undefined) writeFileSync(file, code);
  else if (language === 'sh') printed = code.trim().split('\n').map(run).join('');
  else assert.ok(printed.includes(code.trim()), `The text at line ${line} is not in:\n${printed}`);
}
