import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseFen, START_FEN } from '../../../src/machine/chess/fen.ts';
import { temporaryFolder, writeWholeFile } from '../../../src/platform/files.ts';

export function gameOf(moves = '', fen = START_FEN) {
  return { start: parseFen(fen), moves: moves.split(' ').filter(Boolean) };
}

/** An engine in shell script: each key is a pattern of a line, and its value what the script then does. */
export function fakeEngine(answers: Record<string, string>) {
  const path = join(temporaryFolder(), 'a fake engine');
  const cases = Object.entries({ ...answers, quit: 'exit' }).map(
    ([pattern, action]) => `${pattern.replaceAll(' ', '\\ ')}) ${action};;`,
  );
  const script = `while read -r line; do echo "$line" >> "$0.log"; case $line in\n${cases.join('\n')}\nesac; done`;
  writeWholeFile(path, script);
  return {
    command: `/bin/sh "${path}"`,
    heard: () => readFileSync(`${path}.log`, 'utf8').trim().split('\n'),
  };
}

export const UCI_GREETING = {
  uci: `printf '%s\\r\\n' 'a banner' 'id name Fake 1' 'option name Skill Level type spin default 1 min 0 max 20' \\
    'option name Style type combo default Solid var Solid var Very Wild' 'option name Book type check default true' \\
    'option name Clear Hash type button' uciok`,
  isready: 'echo readyok',
};
