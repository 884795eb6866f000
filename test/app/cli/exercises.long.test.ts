import { expect, test } from 'vitest';
import { sheetOf } from '../../../src/app/cli/actions/exercises/sheets.ts';
import { exerciseCalled } from '../../../src/app/explorer/workshop/course/course.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const solutionOf = (id: string) => sheetOf(exerciseCalled(id)).solution;
const handIn = (answers: object, version = 1) =>
  scratchFile('hand-in.json', JSON.stringify({ format: 'cassius-workshop', version, lessons: [], answers }));

test('each answer is graded afresh, and neither a loop, a crash nor a bad file holds up the rest', async () => {
  const file = handIn({
    decoder: { code: 'for (;;);', passedCode: null },
    ray: { code: 'process.exit(0)', passedCode: 'process.exit(0)' },
    knight: { code: 'half an edit', passedCode: solutionOf('knight') },
    pawns: { code: `console.log('right');${solutionOf('pawns')}`, passedCode: null },
  });
  const { status, stderr, report } = await cassiusJson(['exercises', 'check', handIn({}, 2), file]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('runs the code in these files')]);
  expect(report.files).toMatchObject([
    { error: expect.stringContaining('needs a later Cassius') },
    {
      passed: 2,
      answers: [
        { passed: false, messages: [expect.stringContaining('never ends')] },
        { passed: false, messages: [expect.stringContaining('crashed')] },
        { passed: true, gates: 15 },
        { passed: true },
      ],
    },
  ]);
});

test('a TypeScript file is known by its name, however it was saved', async () => {
  const saved = Buffer.from(`\ufeff${solutionOf('ray').replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(await cassius(['exercises', 'check', scratchFile('Zoe-Ray (1).ts', saved)])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 right of 1'),
  });
  expect(await cassius(['exercises', 'check', scratchFile('mine.ts', saved)])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('decoder, ray'),
  });
});
