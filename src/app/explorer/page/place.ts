/** Everything that the page shows follows from a place, and the place is in the URL. */
import { formatFen, parseFen } from '../../../machine/chess/fen.ts';
import { NotationError } from '../../../machine/chess/notationError.ts';
import { COLOURS, type Colour } from '../../../machine/chess/pieces.ts';
import { SQUARE_NAMES, type SquareName } from '../../../machine/chess/squares.ts';
import { HALVES, type Half } from '../../../machine/evaluation/termFeatures.ts';
import { quote } from '../../../platform/wording/printable.ts';
import { LESSONS } from '../lessons/lessons.ts';
import { EXERCISES } from '../workshop/course/course.ts';
import { EXAMPLES } from './examples.ts';

export const MODES = ['explore', 'lessons', 'play', 'workshop'] as const;
export const VIEWS = [
  'arrays',
  'comparators',
  'adders',
  'network',
  'fsm',
  'tree',
  'waves',
  'square',
] as const;
export const VIEW_TITLES: Readonly<Record<(typeof VIEWS)[number], string>> = {
  arrays: 'Arrays',
  comparators: 'Arbiter',
  adders: 'Adders',
  network: 'Network',
  fsm: 'FSM',
  tree: 'Search',
  waves: 'Waves',
  square: 'Square',
};
export const PANES = ['ports', 'typescript', 'verilog'] as const;
/** Every design's stack allows this much. */
export const MAX_DEPTH = 7;
/** Past the end of any run, so it means the last cycle. */
export const END = 999_999_999;

export interface Place {
  readonly mode: (typeof MODES)[number];
  readonly design: string;
  readonly fen: string;
  /** Null lists the moves. */
  readonly depth: number | null;
  readonly killers: boolean;
  readonly cycle: number;
  readonly view: (typeof VIEWS)[number];
  /** On the board: an array's id, `heat`, `plain`, or null for whatever suits the cycle and the view. */
  readonly array: string | null;
  readonly square: SquareName | null;
  readonly pane: (typeof PANES)[number];
  readonly half: Half;
  readonly term: string | null;
  /** The node that is open in the search tree, by the cycle that makes its move. */
  readonly node: number | null;
  /** The tray of pieces is out. */
  readonly setup: boolean;
  readonly lesson: string;
  readonly exercise: string;
  /** Somebody's answer to it, which came in a link and is not the student's own. */
  readonly code: string | null;
  /** In a game: the person's colour, and the moves since `fen`, with blanks between them. */
  readonly side: Colour;
  readonly moves: string;
}

export function homePlace(design: string): Place {
  return {
    mode: 'explore',
    design,
    fen: EXAMPLES[0][1],
    depth: null,
    killers: true,
    cycle: 0,
    view: 'arrays',
    array: null,
    square: null,
    pane: 'ports',
    half: 'middlegame',
    term: null,
    node: null,
    setup: false,
    lesson: LESSONS[0].id,
    exercise: EXERCISES[0].id,
    code: null,
    side: 'white',
    moves: '',
  };
}

/** Gives undefined for text that it cannot take. */
type Reader<T> = (text: string) => T | undefined;

const oneOf =
  <T extends string>(names: readonly T[]): Reader<T> =>
  (text) =>
    names.find((name) => name === text);
const upTo =
  (most: number): Reader<number> =>
  (text) =>
    /^\d+$/.test(text) && Number(text) <= most ? Number(text) : undefined;
const orNull =
  <T>(read: Reader<T>): Reader<T | null> =>
  (text) =>
    text === '' ? null : read(text);
const flag: Reader<boolean> = (text) => (['true', 'false'].includes(text) ? text === 'true' : undefined);
const word: Reader<string> = (text) => (/^\w{1,40}$/.test(text) ? text : undefined);

function readers(designs: readonly string[]): { [Key in keyof Place]: Reader<Place[Key]> } {
  return {
    mode: oneOf(MODES),
    design: oneOf(designs),
    fen: (text) => formatFen(parseFen(text)),
    depth: orNull(upTo(MAX_DEPTH)),
    killers: flag,
    cycle: (text) => (text === 'end' ? END : upTo(END)(text)),
    view: (text) =>
      VIEWS.find((view) => [view, VIEW_TITLES[view].toLowerCase()].includes(text.toLowerCase())),
    array: orNull(word),
    square: orNull(oneOf(SQUARE_NAMES)),
    pane: oneOf(PANES),
    half: oneOf(HALVES),
    term: orNull(word),
    node: orNull(upTo(END)),
    setup: flag,
    lesson: oneOf(LESSONS.map(({ id }) => id)),
    exercise: oneOf(EXERCISES.map(({ id }) => id)),
    code: orNull((text) => text),
    side: oneOf(COLOURS),
    moves: (text) => (/^([a-h][1-8][a-h][1-8][nbrq]?( |$))*$/.test(text) ? text.trim() : undefined),
  };
}

export interface Reading {
  readonly change: Partial<Place>;
  /** What could not be read, and was left out. */
  readonly problems: readonly string[];
}

/** Reads `key=value&...`. A key that it does not know may be a later release's, and is passed over. */
export function readPlace(query: string, designs: readonly string[]): Reading {
  const given = new URLSearchParams(query);
  const change: Record<string, unknown> = {};
  const problems: string[] = [];
  for (const [key, read] of Object.entries(readers(designs))) {
    const text = given.get(key);
    if (text === null) continue;
    try {
      const value = read(text);
      if (value === undefined) problems.push(`The link's ${key} cannot be ${quote(text)}.`);
      else change[key] = value;
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      problems.push(`The link's FEN is wrong: ${error.message}.`);
    }
  }
  return { change, problems };
}

/** The place after a change. What belonged to the old cycle, job, mode or exercise is dropped. */
export function changed(place: Place, change: Partial<Place>): Place {
  const moves = (...keys: readonly (keyof Place)[]): boolean =>
    keys.some((key) => key in change && change[key] !== place[key]);
  return {
    ...place,
    ...(moves('cycle', 'design', 'fen', 'depth', 'killers', 'moves', 'mode') && { node: null }),
    ...((moves('mode') || (change.cycle ?? 0) > 0) && { setup: false }),
    ...(moves('mode', 'exercise') && { code: null }),
    ...change,
  };
}

const ALWAYS_WRITTEN: readonly string[] = ['design', 'fen', 'cycle'];

export function writePlace(place: Place): string {
  const home = homePlace(place.design);
  const keys = (Object.keys(home) as (keyof Place)[]).filter(
    (key) => ALWAYS_WRITTEN.includes(key) || place[key] !== home[key],
  );
  return new URLSearchParams(keys.map((key) => [key, place[key] === END ? 'end' : String(place[key] ?? '')]))
    .toString()
    .replaceAll('%2F', '/');
}
