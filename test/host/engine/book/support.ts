import { parseFen, START_FEN } from '../../../../src/machine/chess/fen.ts';
import { play } from '../../../../src/machine/chess/rules.ts';
import { parseSan } from '../../../../src/machine/chess/san.ts';
import { cassiusJson, scratchFile } from '../../../app/cli/support.ts';

export function after(moves: string, fen = START_FEN) {
  const words = moves.split(' ').filter((word) => word !== '');
  return words.reduce((position, word) => play(position, parseSan(position, word)), parseFen(fen));
}

/** Runs `cassius book` on the text. */
export async function buildBook(text: string | Uint8Array, flags: string[] = [], name = 'games.txt') {
  const source = scratchFile(name, text);
  const path = `${source}.bin`;
  const { report } = await cassiusJson(['book', source, '--out', path, ...flags]);
  return { path, source, report };
}
