import type { Core } from 'cassius';

/** What a core makes of a position, in a few lines. */
export async function analyse(core: Core, fen: string): Promise<string[]> {
  const [{ moves }, { leaves }, { score, terms }, found] = await Promise.all([
    core.moves(fen),
    core.perft(fen, { depth: 2 }),
    core.evaluate(fen),
    core.search(fen, { depth: 2 }),
  ]);
  const outlook = found.mate === null ? `${found.score} centipawns` : `mate in ${found.mate}`;
  return [
    `${moves.length} moves, and ${leaves} positions after the replies`,
    `static score ${score}; White's material is ${terms.material.endgame}`,
    `best move ${found.bestMove}: ${outlook}, from ${found.nodes} nodes`,
  ];
}
