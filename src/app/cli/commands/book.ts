import { Option } from 'commander';
import type { BookOptions } from '../actions/book.ts';
import { type CommandDefinition, nonEmpty, OutputOption, strictOption, wholeNumber } from '../command.ts';

export const book: CommandDefinition<BookOptions> = {
  name: 'book',
  summary: 'build a Polyglot opening book, or look a position up in one',
  description:
    'Builds a Polyglot book from PGN, or from text with one opening on each line, in SAN or coordinates. ' +
    'With --probe, lists the moves that a book has for a position.',
  files: 'PGN or text files; - is standard input',
  options: () => [
    new OutputOption('--out <file>', 'the book to write'),
    new Option('--max-plies <n>', 'take only the first n plies of each game')
      .default(40)
      .argParser(wholeNumber(1)),
    new Option('--min-games <n>', 'leave out a move played in fewer games')
      .default(1)
      .argParser(wholeNumber(1)),
    new Option('--weight <by>', 'games: 1 for each; results: 2 for a win, 1 for a draw, 0 for a loss')
      .choices(['games', 'results'])
      .default('games'),
    new Option('--side <colour>', "keep only one side's moves").choices(['white', 'black']),
    strictOption(),
    new Option('--probe <book>', 'look a position up in this book')
      .argParser(nonEmpty)
      .conflicts(['out', 'maxPlies', 'minGames', 'weight', 'side']),
    new Option('--fen <fen>', 'the position to look up (default: the start position)').argParser(nonEmpty),
    new Option('--moves <moves>', 'play these first, in quotes'),
  ],
  examples: [
    'book games.pgn --out book.bin --min-games 3 --weight results',
    'book repertoire.txt --out white.bin --side white',
    'book --probe book.bin --moves "1. e4 c5"',
  ],
  load: () => import('../actions/book.ts'),
};
