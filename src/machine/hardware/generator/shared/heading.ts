/** Which way a square lies from the king. Only a move along the checker's heading can stop a check. */
import { Bool, recordOf, Struct, type ValueOf } from '../../../../compiler/hdl/index.ts';
import { DIRECTIONS, STEPS } from '../../../chess/squares.ts';
import { Rays } from '../../../parts/mesh.ts';
import type { Square } from '../../../parts/signals.ts';
import { fileOfSquare, rankOfSquare } from '../../shapes.ts';

export const Heading = Struct({ east: Bool, west: Bool, north: Bool, south: Bool, jump: Bool });
export type Heading = ValueOf<typeof Heading>;

/** Holds for a square on a line with the king, or a knight's move from it. */
export function headingOf(square: Square, king: Square): Heading {
  const [file, kingFile] = [square, king].map(fileOfSquare);
  const [rank, kingRank] = [square, king].map(rankOfSquare);
  const changesColour = file.xor(kingFile).xor(rank).xor(kingRank).bit(0);
  return Heading.of({
    east: file.gt(kingFile),
    west: file.lt(kingFile),
    north: rank.gt(kingRank),
    south: rank.lt(kingRank),
    jump: changesColour.and(file.ne(kingFile), rank.ne(kingRank)),
  });
}

/** The one ray that follows a heading; none for a knight's. */
export function rayAlong({ east, west, north, south, jump }: Heading): ValueOf<typeof Rays> {
  const goes = (step: number, up: Bool, down: Bool): Bool => [down, up.or(down).not(), up][step + 1];
  return Rays.of(
    recordOf(DIRECTIONS, (direction) => {
      const [files, ranks] = STEPS[direction];
      return goes(files, east, west)
        .and(goes(ranks, north, south))
        .unless(jump);
    }),
  );
}
