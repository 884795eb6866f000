/** Reports on one build: a lean core in the example wrapper, with faults that different positions set off. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellWord } from '../../../src/app/cli/actions/cosimCommandLine.ts';
import { formatStress, parseStress } from '../../../src/app/cli/commands/cosimStress.ts';
import { packageRoot, temporaryFolder } from '../../../src/platform/files.ts';
import { LEAN } from '../../host/device/support.ts';
import { needs } from '../../support/programs.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const EXAMPLE = join(packageRoot, 'examples', 'ci');
const folder = join(temporaryFolder(), "it's my rtl");

async function emitWith(out: string, faults: [module: string, text: string | RegExp, replacement: string][]) {
  await cassius(['emit', '--design', LEAN, '--out', out]);
  for (const [module, text, replacement] of faults) {
    const path = join(out, `cassius_${module}.v`);
    expect(readFileSync(path, 'utf8')).toMatch(text);
    writeFileSync(path, readFileSync(path, 'utf8').replace(text, replacement));
  }
  const wrapper = ['--top', 'chess_wrapper', '--filelist', join(EXAMPLE, 'rtl', 'wrapper.f')];
  return ['cosim', '--rtl', out, ...wrapper, '--define', 'REGISTER_REPLIES', '--threads', '1'];
}

const COSIM = [
  ...(await emitWith(folder, [
    ['victim_square', /assign outgoing_knight = /, '$&(turn == SIDE_WHITE) & '],
    ['term_bishopPair', /(assign endgame = .*);/, "$1 ^ {6'd0, black_bishop_count[1]};"],
    ['controller', /wire moveOnOffer = /, "$&(node_clock != 7'd78) & "],
    ['controller', /wire repeated = /, "$&(node_clock != 7'd41) & "],
    ['dispatcher', 'assign abort = stale | abortAsked', 'assign abort = abortAsked'],
  ])),
  ...['--waveforms', join(folder, 'waves')],
];

const KNIGHT = '6k1/5ppp/2n5/8/8/8/5PPP/R5K1 w - - 0 1';
const BISHOPS = '2b3k1/5ppp/8/8/8/8/1p3PPP/2b3K1 b - - 0 1';
const HANG = '6k1/8/8/8/8/8/8/R5K1 w - - 77 90';

async function explain(...args: string[]) {
  const { status, report } = await cassiusJson([...COSIM, ...args]);
  expect(status).toBe(1);
  return report.explanations[0];
}

/** The words that a shell makes of a command. */
function wordsOf(command: string) {
  return execFileSync('sh', ['-c', `printf '%s\\0' ${command}`], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);
}

test('a broken square is traced to its node, shrunk, recorded and reproduced', async () => {
  const { parting, shrunk, waveform, command, notes } = await explain('--fen', KNIGHT);
  expect(parting).toMatchObject({ node: 2, moves: ['a1b1'], san: ['Rb1'], depth: 1 });
  expect(parting.model).toMatch(/^plays N/);
  expect(parting.differences).toEqual([
    { check: 'moves', message: expect.stringMatching(/^missing moves: N/) },
  ]);
  expect([shrunk.fen, notes]).toEqual(['6k1/8/2n5/8/8/8/8/6K1 b - - 0 1', []]);

  const vcd = readFileSync(waveform.file, 'utf8');
  expect(vcd).toMatch(/\$scope module chess \$end[^]*probe_entered/);
  expect(vcd).toContain(`\n#${parting.cycle * 10}\n`);

  const [program, ...args] = wordsOf(command);
  const again = await cassiusJson(args.concat('--waveforms', join(folder, 'waves')));
  expect([program, again.status]).toEqual(['cassius', 1]);
  expect(again.report.failures).toMatchObject([{ fen: shrunk.fen, differences: shrunk.differences }]);
});

test('a broken term is named at the leaf where it first counts', async () => {
  const { stdout } = await cassius([...COSIM, '--fen', BISHOPS, '--check', 'search', '--depth', '1']);
  expect(stdout).toMatch(/The searches part in cycle \d+, at node 2, after \S+ \(depth 0/);
  expect(stdout).toMatch(/model {3}returns .*\n.*\n +eval +the term bishopPair is /);
  expect(stdout).toContain('It still fails with 4 pieces');
});

test('a missed repetition is reproduced with its history', async () => {
  const past = ['--stress', 'history=g8h8:h2h1:h8g8', '--check', 'search', '--depth', '1'];
  const { parting, command } = await explain('--fen', '1q4k1/8/8/8/8/8/8/K6R w - - 40 90', ...past);
  expect(parting).toMatchObject({ moves: ['h1h2'], model: expect.stringMatching(/^returns 0/) });
  expect(command).toContain('history=g8h8:h2h1:h8g8');
  const again = await cassius([...wordsOf(command).slice(1), '--waveforms', join(folder, 'waves')]);
  expect(again.status).toBe(1);
});

test('a hang is stopped, and its states are named', async () => {
  const { parting, stuck } = await explain('--fen', HANG, '--check', 'search');
  expect(parting).toMatchObject({ node: 2, core: 'goes no further' });
  const source = expect.stringMatching(/controller\.ts:\d+$/);
  expect(stuck).toContainEqual({ machine: 'searcher.control.state', states: ['backUp'], source });
});

test('a fault in the link fails only the protocol exercises that meet it', async () => {
  const { report } = await cassiusJson([...COSIM, '--check', 'protocol']);
  const epoch = report.failures.filter(({ id }: { id: string }) => id.includes('a new epoch'));
  expect(epoch).toHaveLength(2);
  expect(epoch[0].differences[0].message).toMatch(/^the core did not reply .* within/);
  expect(report.checks.protocol.mismatches).toBeLessThan(report.checks.protocol.exercises / 2);
  expect(report.explanations[0].command).toMatch(/--check protocol$/);
});

test('the reports for CI hold the explanation, and an id stays text', async () => {
  const file = scratchFile('ids.TXT', `${KNIGHT}; id "<b>&|\`\`\`"\n${HANG.replace('77', '0')}\n`);
  const [junit, summary] = ['junit.xml', 'summary.md'].map((name) => join(folder, 'reports', name));
  const { status, stdout } = await cassius([...COSIM, file, '--junit', junit, '--summary', summary]);
  expect(status).toBe(1);
  expect(stdout).toContain(`MISMATCH ${file}:1 (<b>`);
  expect(readFileSync(junit, 'utf8')).toMatch(/tests="2" failures="1"[^]*&#60;b&#62;&#38;[^]*Reproduce:/);
  expect(readFileSync(summary, 'utf8')).toMatch(/\*\*FAIL .* 1 of 2 positions[^]*&#60;b&#62;[^]*Reproduce:/);
});

test('coverage lists what a run leaves out, with its source', async () => {
  const { report } = await cassiusJson([...COSIM, '--fen', '4k3/8/8/8/8/8/8/4K2R w K -', '--coverage']);
  const { states, events } = report.coverage;
  const source = expect.stringMatching(/dispatcher\.ts:\d+$/);
  expect(states.unreached).toContainEqual({ name: 'dispatcher.state: sayIdle', source });
  const names = events.unreached.map(({ name }: { name: string }) => name);
  expect(names).toEqual(
    expect.arrayContaining(['white castles long', 'black castles short', 'double check', 'mate']),
  );
  expect(names).not.toContain('white castles short');
});

test.for(["it's", 'a b', '$HOME', '~', '*', '=x', '#', 'a"b\\', '`id`'])('%s stays one word', (word) => {
  expect(wordsOf(shellWord(word))).toEqual([word]);
});

test('--stress reads what it writes, and refuses the rest', () => {
  const text = 'window=-30:2,root-ply=0,history=g1f3:g8f6,abort=7,reset=9,stalls';
  expect(formatStress(parseStress(text))).toBe(text);
  for (const bad of ['', 'window=1:0', 'root-ply=256', 'abort=x', 'history=', 'history=g1f3:Nf6'])
    expect(() => parseStress(bad)).toThrow('It must');
});

test('the example workflow passes actionlint', (context) => {
  needs(context, 'actionlint');
  expect(execFileSync('actionlint', [join(EXAMPLE, 'cosim.yml')], { encoding: 'utf8' })).toBe('');
});
