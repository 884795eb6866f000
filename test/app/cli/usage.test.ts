import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chooseSetting } from '../../../src/app/cli/session.ts';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { resolveDesign } from '../../../src/machine/design/design.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const EVAL = ['eval', '--device', 'model'];

test.each(['emit', 'designs', 'perft', 'eval', 'search', 'cosim', 'synth'])(
  '%s --help has an example',
  async (command) => {
    const { status, stdout } = await cassius([command, '--help']);
    expect(status).toBe(0);
    expect(stdout).toContain(`Examples:\n  cassius ${command}`);
  },
);

describe("a user's mistake gets status 2 and its cause", () => {
  const bad = scratchFile('bad.epd', `${START_FEN}\n\n8/8/8/8/8/8/8/K7 w - -\n`);
  const empty = scratchFile('empty.epd', '# nothing\n');
  const design = scratchFile('design.json', '{ "search": { "kilers": false } }');

  test.each([
    [[], 'Usage: cassius'],
    [['preft'], 'Did you mean perft?'],
    [['perft'], 'perft needs --depth N or --max-leaves N'],
    [['perft', '--depth', '2', '--max-leaves', '9'], 'cannot be used with'],
    [['perft', '--depth', '2.5'], 'whole number from 0 up'],
    [['search'], "'--depth <n>' not specified"],
    [['search', '--depth', '64'], 'the stack of brutus allows 63'],
    [['search', '--depth', '1', '--nodes', '0'], 'whole number from 1 up'],
    [['eval', '--first', '0'], 'whole number from 1 up'],
    [['eval', '--lanes', '64'], '1, 128'],
    [[...EVAL, '--lanes', '128'], 'Only sim has 128 lanes'],
    [['eval', '--device', 'fpga'], 'There is no device "fpga"'],
    [['eval', '--threads', '1000'], 'from 1 to 256'],
    [['eval', '--fen', ''], 'must not be empty'],
    [['eval', '--fen', ...START_FEN.split(' ')], 'Put the whole FEN in quotes'],
    [['eval', START_FEN], 'A FEN goes after --fen'],
    [['eval', 'absent.epd'], 'Cannot read absent.epd: no such file'],
    [['eval', dirname(bad)], 'it is a folder'],
    [['eval', bad, '--strict'], `${bad}:3: Black has no king.`],
    [['cosim', empty], `${empty} holds no position`],
    [['cosim', '-'], '<stdin> holds no position'],
    [['cosim', '-', '-'], 'only once'],
    [['cosim', '--check', 'moves,evl'], 'some of moves, eval, search'],
    [['cosim', '--check', ''], 'some of moves, eval, search'],
    [['cosim', '--seed', '3'], '--seed needs --random'],
    [['cosim', '--top', 'mine'], '--top needs --rtl'],
    [['cosim', '--rtl', dirname(bad)], 'There is no Verilog in'],
    [['synth', '--target', 'spartan'], 'virtex-e, ice40, ecp5, xc7'],
    [['emit', '--prefix', '9 lives'], 'cannot start a Verilog name'],
    [['emit', 'somewhere'], 'too many arguments'],
    [['emit', '--design', design], /search\.kilers.*killers/],
  ])('%j', async (args, cause) => {
    const { status, stdout, stderr } = await cassius([...args, '--json']);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
    expect([status, stdout]).toEqual([2, '']);
  });

  test('even late in a pipe, with no half of a JSON object', async () => {
    const input = `${`${START_FEN}\n`.repeat(300)}oops\n`;
    const run = await cassius([...EVAL, '-', '--json'], { input });
    expect(run).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('<stdin>:301:') });
  });
});

describe('positions', () => {
  test('come from --fen, files of any name and standard input, in that order, up to --first', async () => {
    const game = scratchFile('GAME.EPD', '1. e4 *');
    const args = [...EVAL, game, '-', '--fen', `${START_FEN} id typed`, '--first', '4'];
    const { report } = await cassiusJson(args, { input: `\n${START_FEN}\n${START_FEN}\n` });
    expect(report.results).toMatchObject([
      { id: 'typed', file: null, line: null },
      { id: 'game 1, start', file: game },
      { id: 'game 1, after 1.e4', file: game },
      { id: null, file: '<stdin>', line: 2 },
    ]);
  });

  test('a dropped castling right is one warning, with its line', async () => {
    const file = scratchFile('rights.txt', '4k3/8/8/8/8/8/8/4KR2 w K -');
    const { report, stderr } = await cassiusJson([...EVAL, file]);
    expect(stderr).toBe(
      `warning: ${file}:1: the castling right "K" is dropped: there is no white rook on h1.\n`,
    );
    expect(report.results[0].fen).toBe('4k3/8/8/8/8/8/8/4KR2 w - - 0 1');
  });

  test('more results than are held in memory still make one object, in order', async () => {
    const { report } = await cassiusJson([...EVAL, '-'], { input: `${START_FEN}\n`.repeat(4000) });
    const lines = report.results.map(({ line }: { line: number }) => line);
    expect(lines).toEqual(Array.from({ length: 4000 }, (_, index) => index + 1));
  });

  test("an id cannot move the terminal's cursor", async () => {
    const { stdout } = await cassius([...EVAL, '--fen', `${START_FEN} id "a\x1b[2Jb"`]);
    expect(stdout).toContain('a\\x1b[2Jb');
  });
});

test('colour and the progress bar are for a terminal, and NO_COLOR holds', async () => {
  const args = ['cosim', '--device', 'model', '--check', 'moves'];
  const [piped, screen, plain] = [
    await cassius(args),
    await cassius(args, { isTTY: true }),
    await cassius(args, { isTTY: true, env: { NO_COLOR: '1' } }),
  ];
  expect(piped.stdout + piped.stderr + plain.stdout).not.toContain('\x1b');
  expect(screen.stdout).toContain('\x1b[1m');
  expect(screen.stderr).toMatch(/Comparing {2}░+ {2}0\/\d+/);
  expect(plain.stderr).toContain('\rComparing');
});

test.each([
  [{ device: 'sim' }, 3, { lanes: 1 }],
  [{ device: 'sim' }, 128, { lanes: 128, threads: 1 }],
  [{ device: 'sim' }, null, { lanes: 128 }],
  [{ device: 'sim', lanes: '1', threads: 3 }, 100, { lanes: 1, threads: 3 }],
  [{ device: 'verilator' }, 100, { lanes: 1 }],
  [{ device: 'verilator' }, 1, { threads: 1 }],
] as const)('%o with %s jobs runs as %o', (options, jobs, expected) => {
  expect(chooseSetting(options, resolveDesign({}), { jobs })).toMatchObject(expected);
});
