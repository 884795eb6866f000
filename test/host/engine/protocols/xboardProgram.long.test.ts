/** Whole games in the real XBoard, which checks every move and every claim. */
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test, type TestContext } from 'vitest';
import { Scoresheet } from '../../../../src/host/engine/protocols/scoresheet.ts';
import { formatUci } from '../../../../src/machine/chess/rules.ts';
import { temporaryFolder, writeWholeFile } from '../../../../src/platform/files.ts';
import { runProgram } from '../../../../src/platform/processes.ts';
import { gamesOf } from '../../../machine/chess/support.ts';
import { needs } from '../../../support/programs.ts';

const MAIN = resolve(import.meta.dirname, '../../../../src/app/cli/main.ts');

/** Depth, not the clock, limits both sides, so that a busy machine plays the same game. */
const MATCH = '-matchGames 1 -tc 30 -inc 10 -depth 4 -xponder -autoCallFlag true';
/** XBoard's own adjudication is off: the game must end by the rules. */
const REFEREE = '-testLegality true -testClaims true -adjudicateLossThreshold 0 -trivialDraws false';
const UNATTENDED = '-noGUI -xexit -saveSettingsOnExit false -saveGameFile game.pgn -debug -debugfile log.txt';
const SCRIPTS = {
  'engine.sh': 'cd "$PROJECT" && exec "$NODE" --import tsx "$MAIN" engine',
  // XBoard gives a program ten seconds to say its first word, which a busy machine can miss.
  'patient.sh': 'echo feature done=0; exec "$@"',
};

async function playFairyMax(context: TestContext, command: string) {
  const [xvfbRun, xboard] = needs(context, 'xvfb-run', 'xboard', 'fairymax', 'xauth');
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(SCRIPTS)) writeWholeFile(join(folder, name), `${text}\n`);
  const settings = `${MATCH} ${REFEREE} ${UNATTENDED}`.split(' ');
  const programs = ['-fcp', `sh patient.sh ${command}`, '-scp', 'sh patient.sh fairymax'];
  // Fairy-Max can crash on the command `computer`.
  const silenced = ['-soundMove', '', '-secondComputerString', ''];
  await runProgram(xvfbRun, ['-a', xboard, ...settings, ...silenced, ...programs], {
    cwd: folder,
    env: {
      HOME: folder,
      PATH: `${dirname(xboard)}:${process.env.PATH}`,
      PROJECT: process.cwd(),
      NODE: process.execPath,
      MAIN,
    },
    signal: context.signal,
  });
  const games = await gamesOf([readFileSync(join(folder, 'game.pgn'))]);
  expect(games).toHaveLength(1);
  return { game: games[0], log: readFileSync(join(folder, 'log.txt'), 'utf8') };
}

/** A forfeit, a crash or a loss on time leaves a result that the board does not bear out. */
function expectPlayedOut(game, log: string) {
  const sheet = new Scoresheet(game.start);
  for (const { move } of game.plies) sheet.play(formatUci(move));
  expect(game.tags.get('White')).toMatch(/^Cassius /);
  expect(game.result).not.toBe('*');
  expect(sheet.verdict()?.result).toBe(game.result);
  expect(log).not.toMatch(/<first ?: (Error|Illegal|tellusererror)/);
}

test('xboard plays a whole game with it as an XBoard engine', async (context) => {
  const { game, log } = await playFairyMax(context, 'sh engine.sh');
  expectPlayedOut(game, log);
  expect(log).toMatch(/<first ?: feature myname="Cassius/);
  expect(log).not.toMatch(/>first ?: rejected/);
});

test('xboard plays a whole game with it through polyglot, as a UCI engine', async (context) => {
  needs(context, 'polyglot');
  const { game, log } = await playFairyMax(context, 'polyglot -noini -ec "sh engine.sh"');
  expectPlayedOut(game, log);
  expect(log).toMatch(/<first ?: feature option="Polyglot /);
});
