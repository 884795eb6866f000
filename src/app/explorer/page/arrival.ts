/** What a link means where it leaves things out, and what in it cannot be shown. */
import { START_FEN } from '../../../machine/chess/fen.ts';
import { quote } from '../../../platform/wording/printable.ts';
import { lackOf } from '../circuit/circuit.ts';
import type { PageState } from './explorer.ts';
import { gameOf } from './game.ts';
import type { KeptGame } from './memory.ts';
import type { Place, Reading } from './place.ts';

function modeOf({ mode, moves, lesson, exercise, code, fen }: Partial<Place>): Place['mode'] {
  if (mode !== undefined) return mode;
  // A place that the page wrote always has its position, and its mode unless that is the first.
  if (moves) return 'play';
  if (fen !== undefined) return 'explore';
  return lesson !== undefined ? 'lessons' : (exercise ?? code) ? 'workshop' : 'explore';
}

export function completed({ change, problems }: Reading, kept: KeptGame | null): Reading {
  const mode = modeOf(change);
  if (mode !== 'play') return { change: { ...change, mode, moves: '' }, problems };
  const game =
    change.fen === undefined && change.moves === undefined && kept
      ? kept
      : { fen: START_FEN, moves: '', side: 'white' as const };
  const { fen = game.fen, moves = game.moves, side = game.side } = change;
  const played = gameOf(fen, moves).moves;
  const stray = moves.split(' ').at(played.length);
  return {
    change: { ...change, mode, fen, side, moves: played.join(' ') },
    problems: stray
      ? [...problems, `The link's move ${stray} is not legal, so the game stops before it.`]
      : problems,
  };
}

/** The names in a link that only its design can know. */
export function unknownNames({ term, array }: Partial<Place>, { circuit, scene }: PageState): string[] {
  const arrays = [...scene.moment.generator.arrays.map(({ id }) => id), 'heat', 'plain'];
  const lacks = (kind: string, name: string | null | undefined, known: readonly string[]): string | null =>
    name && !known.includes(name)
      ? `${circuit.name} has no ${kind} ${quote(name)}. It has ${known.join(', ') || 'none'}.`
      : null;
  return [
    lacks('term', term, circuit.terms),
    lacks('array', array, arrays),
    lackOf(circuit, array === 'heat' ? array : ''),
  ].filter((each) => each !== null);
}
