/** The options that lose nothing, against a search on a chess library that knows no keys and no tables. */
import { Chess } from 'chess.js';
import { describe, expect, it } from 'vitest';
import { parseFen } from '../../../src/machine/chess/fen.ts';
import { Random } from '../../../src/machine/chess/random.ts';
import { PLAIN_SEARCH } from '../../../src/machine/options/options.ts';
import { engineOf, searchJob, trace } from './support.ts';

const withOnly = (options: object) => engineOf({ search: { ...PLAIN_SEARCH, ...options } });
const plain = withOnly({});
const identityOf = (fen: string) => fen.split(' ').slice(0, 3).join(' ');

/** A game of random reversible moves in which pieces often go back, as they do before a repetition. */
function shuffled(fen: string, random: Random, plies: number) {
  const game = new Chess(fen);
  const history: string[] = [];
  const seen = [identityOf(fen)];
  while (history.length < plies) {
    const choices = game.moves({ verbose: true }).filter(({ piece, captured }) => piece !== 'p' && !captured);
    if (choices.length === 0) break;
    const back = choices.find(({ from, to }) => to + from === history.at(-2));
    const move = game.move(back && random.oneIn(2) ? back : random.pick(choices));
    history.push(move.lan);
    seen.push(identityOf(move.after));
  }
  return { game, history, seen };
}

describe('against chess.js', () => {
  it('repetition draws the nodes whose position the game or the line has had, and no others', () => {
    const engine = withOnly({ repetition: true });
    const random = new Random(1);
    const draws = { history: 0, line: 0 };
    for (let round = 0; round < 12; round++) {
      const { game, history, seen } = shuffled('k7/p1n5/P7/8/8/7p/7P/2N4K w - - 0 1', random, 6 * round);
      const { events } = trace(engine, searchJob(game.fen(), 4, { history, nodeLimit: 500 }));
      const root = seen.length - 1;
      events.forEach(({ ply, move }, index) => {
        if (ply === 0) return;
        if (move === undefined) {
          game.undo();
          seen.pop();
          return;
        }
        const fen = game.move(move as string).after;
        const earlier = seen.lastIndexOf(identityOf(fen));
        seen.push(identityOf(fen));
        const next = events[index + 1];
        if (next === undefined) return;
        const isZeroByOtherMeans = () =>
          game.isStalemate() || plain.run({ kind: 'evaluate', position: parseFen(fen) }).score === 0;
        if (earlier >= 0) {
          expect(next, fen).toEqual({ ply, score: 0 });
          draws[earlier < root ? 'history' : 'line']++;
        } else if (next.score === 0) expect(isZeroByOtherMeans(), fen).toBe(true);
      });
    }
    expect(draws.history).toBeGreaterThan(10);
    expect(draws.line).toBeGreaterThan(0);
  });

  /** Whether the mover mates within so many moves, by trying them all. */
  function mates(game: Chess, moves: number): boolean {
    const after = (move: string, test: () => boolean) => {
      game.move(move);
      const result = test();
      game.undo();
      return result;
    };
    const isLost = () => {
      const replies = game.moves();
      return replies.length > 0 && replies.every((reply) => after(reply, () => mates(game, moves - 1)));
    };
    return game.moves().some((move) => move.endsWith('#') || (moves > 1 && after(move, isLost)));
  }

  it.each([
    ['7k/8/5K2/8/8/8/8/R7 w - - 0 1', 2],
    ['kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1', 2],
    ['8/8/8/8/8/1k6/7r/K7 b - - 0 1', 1],
  ])('a kept table and the check extension give the shortest mate in %s', (fen, moves) => {
    expect([mates(new Chess(fen), moves), moves > 1 && mates(new Chess(fen), moves - 1)]).toEqual([
      true,
      false,
    ]);
    const engine = withOnly({ table: { entries: 64 }, checkExtension: true, repetition: true });
    for (const depth of [3, 4, 5, 6, 5, 4, 3]) {
      const { score } = engine.run(searchJob(fen, depth, { keepTables: true, rootPly: depth }));
      expect(score, `depth ${depth}`).toBe(32000 - depth - (2 * moves - 1));
    }
  });
});
