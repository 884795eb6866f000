/** A trial run of a term's circuit, to learn what must be known before its module can be declared. */
import { bitsFor, defineModule, elaborate, type Bits } from '../../compiler/hdl/index.ts';
import { COLOURS, PIECE_KINDS } from '../chess/pieces.ts';
import type { WeightedTerm } from './term.ts';
import { Features, HALVES } from './termFeatures.ts';
import { SHARED_SHAPES, sharedName, type SharedSignal } from './termWires.ts';

export interface TermOutline {
  readonly reads: readonly SharedSignal[];
  readonly readsBoard: boolean;
  /** The furthest from zero that the term's value can be, and the bits of a signed number that holds it. */
  readonly reach: number;
  readonly width: number;
  /** Plain data that changes with the term's own logic, but not with its source text or the adders after it. */
  readonly circuit: unknown;
}

export function outlineOf(term: WeightedTerm): TermOutline {
  const reads = new Map<string, SharedSignal & { readonly wires: Bits }>();
  const colours: Features[] = [];
  const trial = defineModule(term.name, {
    inputs: {},
    outputs: {},
    body(m) {
      const read = (signal: SharedSignal): Bits => {
        const name = sharedName(signal);
        const known = reads.get(name) ?? { ...signal, wires: m.wire(name, SHARED_SHAPES[signal.view].zero) };
        reads.set(name, known);
        return known.wires;
      };
      colours.push(...COLOURS.map((colour) => new Features(term, colour, read)));
      const [{ counts, entries }] = colours;
      const scored = [...counts.map(({ times }) => times), ...entries.map(({ index }) => index)];
      scored.forEach((value, index) => m.wire(`scored_${index}`, value));
    },
  });
  const [{ cells }] = elaborate(trial).modules;
  const [white] = colours;
  const reach = Math.max(...HALVES.map((half) => white.spread(half)));
  return {
    reads: [...reads.keys()].sort().flatMap((name) => reads.get(name) ?? []),
    readsBoard: white.pieces.some((scorers) => scorers.length > 0),
    reach,
    width: bitsFor(reach) + 1,
    circuit: {
      cells: cells.map((cell) => ({ ...cell, source: undefined })),
      counts: white.counts.map(({ weight }) => weight),
      entries: white.entries.map(({ weights }) => weights),
      pieces: white.pieces.map((scorers) =>
        scorers.map((weightOf) => PIECE_KINDS.map((kind) => weightOf(kind))),
      ),
    },
  };
}
