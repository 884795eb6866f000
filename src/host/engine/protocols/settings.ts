import type { Position } from '../../../machine/chess/position.ts';
import { describeMove } from '../../../machine/chess/san.ts';
import { openBook } from '../book/book.ts';
import type { Engine, EngineOption } from '../engine.ts';
import { OptionValues } from '../options.ts';

/** Sets the engine's options and remembers their values, which a dialogue must show. */
export class Settings {
  private readonly values: OptionValues;

  constructor(private readonly engine: Engine) {
    this.values = new OptionValues(engine.options);
  }

  /** Each with its present value as its default, or a GUI that sends the defaults back would undo `--option`. */
  get options(): EngineOption[] {
    return this.engine.options.map((option) => {
      if (option.type === 'button') return option;
      if (option.type === 'check') return { ...option, default: this.values.isOn(option.name) };
      if (option.type === 'spin') return { ...option, default: this.values.number(option.name) };
      return { ...option, default: this.values.text(option.name) };
    });
  }

  /** @throws InputError for an unknown name or a value out of range. */
  set(name: string, value: string): void {
    this.engine.setOption(name, value);
    this.values.set(name, value);
  }

  /** `NAME=VALUE`, or a button's name alone. */
  assign(text: string): void {
    const [name, ...value] = text.split('=');
    this.set(name.trim(), value.join('=').trim());
  }

  /** For a number that is only the most that may be used. */
  allow(name: string, most: number): void {
    const option = this.engine.options.find((candidate) => candidate.name === name);
    if (option?.type === 'spin')
      this.set(name, String(Math.max(option.min, Math.min(option.max, Math.floor(most)))));
  }

  /** A line for each of the book's moves, or one that says why there is none. */
  async describeBook(position: Position): Promise<string[]> {
    const path = this.values.text('BookFile');
    if (path === '') return ['There is no book: set the option BookFile.'];
    const book = await openBook(path);
    try {
      const moves = book.movesFor(position);
      const total = moves.reduce((sum, { weight }) => sum + weight, 0);
      if (total === 0) return ['The book has no move for this position.'];
      return moves.map(
        ({ move, weight }) => `${describeMove(position, move)} ${((100 * weight) / total).toFixed(1)}%`,
      );
    } finally {
      await book.close();
    }
  }
}
