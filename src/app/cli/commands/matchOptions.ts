/** The flags that `match`, `solve` and `experiment` share. */
import { InvalidArgumentError, Option } from 'commander';
import { nonEmpty, type ReadingOptions, wholeNumber } from '../command.ts';

export const MAX_DEPTH = 64;
export const MAX_GAMES = 1_000_000;
const MAX_CONCURRENCY = 256;
const MAX_MOVE_TIME_MS = 86_400_000;

export interface LimitOptions {
  readonly movetime?: number;
  readonly depth?: number;
  readonly nodes?: number;
  readonly cycles?: number;
}

export function limitOptions(each: string): Option[] {
  return [
    new Option('--movetime <ms>', `milliseconds for ${each}`).argParser(wholeNumber(1, MAX_MOVE_TIME_MS)),
    new Option('--depth <n>', `plies for ${each}`).argParser(wholeNumber(1, MAX_DEPTH)),
    new Option('--nodes <n>', `nodes for ${each}`).argParser(wholeNumber(1)),
    new Option('--cycles <n>', `the core's cycles for ${each}; not on model`).argParser(wholeNumber(1)),
  ];
}

export interface OpeningOptions extends ReadingOptions {
  readonly openings?: string;
  readonly openingPlies?: number;
  readonly seed?: number;
}

export function openingOptions(): Option[] {
  return [
    new Option(
      '--openings <file>',
      'an EPD or PGN file; each is played with both colours (default: our own)',
    ).argParser(nonEmpty),
    new Option('--opening-plies <n>', "take only the first n plies of the file's games").argParser(
      wholeNumber(0),
    ),
    new Option('--seed <n>', 'for the order of the openings (default: 1)').argParser(
      wholeNumber(0, 2 ** 32 - 1),
    ),
  ];
}

export function concurrencyOption(fallback: string): Option {
  return new Option('--concurrency <n>', `games at once (default: ${fallback})`).argParser(
    wholeNumber(1, MAX_CONCURRENCY),
  );
}

/** A parser for numbers parted by commas. `build` gives null for those that make no sense. */
export function numbers<Value>(
  form: string,
  build: (values: number[]) => Value | null,
): (text: string) => Value {
  return (text) => {
    const words = text.split(',');
    const value = words.every((word) => /^\s*[-+]?\d*\.?\d+\s*$/.test(word))
      ? build(words.map(Number))
      : null;
    if (value === null) throw new InvalidArgumentError(`It must be ${form}.`);
    return value;
  };
}
