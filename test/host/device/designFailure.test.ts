/** Mistakes in a design's own code, as the command line reports them. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cassius } from '../../app/cli/support.ts';
import { folderWith } from './support.ts';

const withTerm = (circuit: string, software: string) => `import { defineTerm, weight } from 'cassius';
export default { extends: 'pocket', parts: { terms: [defineTerm({
  name: 'mine', doc: 'Mine.', weights: { one: weight(1, 1) },
  circuit({ us }, weights, score) { ${circuit} },
  software({ us }, weights, score) { ${software} },
})] } };`;

const withSquare = (description: string) => `import { ports } from 'cassius';
import { defineModule } from 'cassius/hdl';
const module = defineModule('mine', { ${description} });
export default { parts: { victimSquare: { module, twin: 'stock' } } };`;

const SOUND = 'score.add(weights.one, us.rook.count());';
const SEARCH = ['search', '--depth', '1', '--device', 'model', '--threads', '1'];

test.for([
  [
    'a throw in a circuit',
    withTerm("throw new Error('no rooks');", SOUND),
    ['designs'],
    /design\.ts:4: no rooks/,
  ],
  [
    'a mistake in the DSL',
    withTerm('us.rook.count().add(99);', SOUND),
    ['designs'],
    /design\.ts:4: .*99 does not fit/,
  ],
  [
    'a throw in software',
    withTerm(SOUND, 'us.rok.count();'),
    ['eval', '--device', 'model'],
    /design\.ts:5: Cannot read/,
  ],
  [
    'the same in a thread',
    withTerm(SOUND, 'score.add(weights.two, 1);'),
    SEARCH,
    /design\.ts:5: Cannot read/,
  ],
  [
    'an undriven output',
    withSquare('...ports.victimSquare, body() {}'),
    ['designs'],
    /design\.ts:3: .*no driver/,
  ],
  [
    'wrong ports',
    withSquare('inputs: {}, outputs: {}, body() {}'),
    ['designs'],
    /design\.ts:3: .*"piece" is missing/,
  ],
] as const)('%s gives status 2 and the line', async ([, text, args, message]) => {
  const design = join(folderWith({ 'design.ts': text }), 'design.ts');
  const { status, stderr } = await cassius([...args, '--design', design]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(2);
});

test('cosim --rtl asks for the design file when the Verilog has parts that design.json cannot hold', async () => {
  const folder = folderWith({ 'design.ts': withTerm(SOUND, SOUND) });
  const out = join(folder, 'rtl');
  expect((await cassius(['emit', '--design', join(folder, 'design.ts'), '--out', out])).status).toBe(0);
  expect(await cassius(['cosim', '--rtl', out])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/design\.json: .*parts of its own \(terms\.mine\).*--design/),
  });
});
