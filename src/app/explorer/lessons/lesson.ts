/** A lesson sets a scene and asks a question. Its answer is read from the circuit, so it holds for any design. */
import type { SquareName } from '../../../machine/chess/squares.ts';
import type { Circuit } from '../circuit/circuit.ts';
import type { FigureName } from '../figures/names.ts';
import { momentAt, type Moment } from '../run/moment.ts';
import type { Run } from '../run/run.ts';
import type { ArrayState } from '../signals/generatorMap.ts';

/** A set of squares, a number, or the name of a state. */
export type Answer = readonly SquareName[] | number | string;

export interface Lesson {
  readonly id: string;
  readonly title: string;
  readonly text: string;
  /** What this kind of generator does differently. */
  readonly notes?: Readonly<Partial<Record<Circuit['generator'], string>>>;
  /** Besides the arbiters that every lesson needs. */
  readonly needs?: 'killers' | 'neural network';
  readonly fen: string;
  /** Null lists the moves. */
  readonly depth: number | null;
  readonly view: Exclude<FigureName, 'board' | 'heat'> | 'square';
  readonly square?: SquareName;
  /** The cycle to open at, and the array to show there if not the one at work. */
  opening(run: Run): { readonly moment: Moment; readonly array?: ArrayState };
  readonly question: string;
  readonly asksFor: 'squares' | 'number' | 'state';
  answer(run: Run): Answer | Promise<Answer>;
  readonly hint: string;
  /** Told once the answer is right. */
  readonly moral: string;
}

/** The part that the lesson needs and the circuit lacks. */
export function partLacking({ needs }: Lesson, { hasArbiters, hasKillers, network }: Circuit): string | null {
  if (!hasArbiters) return 'arbiters and no adder tree';
  return needs && !{ killers: hasKillers, 'neural network': network }[needs] ? needs : null;
}

export interface Working {
  readonly moment: Moment;
  readonly array: ArrayState;
  readonly winner: number;
}

/** The cycles in which the root's generator picks a victim, or an aggressor. */
export function picks(run: Run, seeks: ArrayState['seeks']): Working[] {
  return Array.from({ length: run.lastCycle }, (_, cycle) => momentAt(run, cycle)).flatMap((moment) => {
    const array = moment.generator.arrays.find((each) => each.seeks === seeks && each.isHeeded);
    const winner = array?.choice?.winner ?? null;
    return array && winner !== null && moment.node.ply === 0 ? [{ moment, array, winner }] : [];
  });
}

export function answerText(answer: Answer): string {
  return typeof answer === 'object' ? answer.join(' ') : String(answer);
}

export function squaresNamedIn(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/[a-h][1-8]/g))];
}

export function isRight(given: string, answer: Answer): boolean {
  if (typeof answer === 'string') return given === answer;
  if (typeof answer === 'object') return squaresNamedIn(given).sort().join() === answer.toSorted().join();
  const digits = given.replace(/[\s,_]/g, '').replace('−', '-');
  return digits !== '' && Number(digits) === answer;
}
