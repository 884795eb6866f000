import { Option } from 'commander';
import type { QueryOptions } from '../actions/query.ts';
import { type CommandDefinition, deviceOptions, positionFiles, positionOptions } from '../command.ts';

export const query: CommandDefinition<QueryOptions> = {
  name: 'query',
  summary: 'ask the chess array of CHEOPS about a position',
  description:
    '"attackers SQUARE" gives the pieces of the side to move that can go to the square, "targets SQUARE" where its ' +
    'piece on the square can go, and "any-capture" whether it can capture at all. For SQUARE, "all" is the whole ' +
    'board. Answers are pseudo-legal: a move counts even if it leaves the king in check, though castling counts ' +
    'only when it is legal. The design is cheops unless --design names another.',
  files: `the question, and then ${positionFiles()}`,
  options: () => [
    new Option('--captures', 'only captures, en passant included'),
    new Option('--quiet', 'only moves that capture nothing'),
    new Option('--pawns', "only pawns' captures, or with --quiet their quiet moves"),
    new Option('--nobles', "only the other pieces' captures, or with --quiet their quiet moves"),
    ...positionOptions(),
    ...deviceOptions(),
  ],
  examples: [
    'query attackers f3',
    'query targets e5 --captures --fen "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"',
    'query any-capture --pawns game.pgn',
  ],
  load: () => import('../actions/query.ts'),
};
