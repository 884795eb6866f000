/** Styles of play: `brutus` with some of its tuned weights scaled. Both sides are scored alike, as always. */
import { DEFAULT_WEIGHT_LIMIT, weight, type Weight, type Weights } from '../../evaluation/term.ts';
import { STOCK_TERMS } from '../../evaluation/terms/stockTerms.ts';
import type { BrutusParameters } from '../schema.ts';
import { terms as tuned } from '../weights/brutus.ts';
import { brutus } from './brutus.ts';
import type { Preset } from './preset.ts';

type Tuned = typeof tuned;

/** What the two halves of a weight, or of each weight in a list, are multiplied by. */
type Factors = readonly [middlegame: number, endgame: number];
type Style = { readonly [Term in keyof Tuned]?: { readonly [Key in keyof Tuned[Term]]?: Factors } };

function scaled(weights: Weights, factors: Partial<Record<string, Factors>>, limit: number): Weights {
  const held = (value: number): number => Math.max(-limit, Math.min(value, limit));
  return Object.fromEntries(
    Object.entries(weights).map(([key, value]) => {
      const [early, late] = factors[key] ?? [1, 1];
      const scale = ({ middlegame, endgame }: Weight): Weight =>
        weight(held(early * middlegame), held(late * endgame));
      return [key, 'length' in value ? value.map(scale) : scale(value)];
    }),
  );
}

function personality(name: string, description: string, style: Style): Preset<BrutusParameters> {
  const terms = Object.fromEntries(
    STOCK_TERMS.map(({ name: term, weightLimit = DEFAULT_WEIGHT_LIMIT }) => {
      const key = term as keyof Tuned;
      const weights = tuned[key];
      return [term, weights && scaled(weights, style[key] ?? {}, weightLimit)];
    }),
  );
  const { parameters } = brutus;
  return {
    name,
    description,
    parameters: { ...parameters, name, evaluator: { ...parameters.evaluator, terms } },
  };
}

export const PERSONALITIES: readonly Preset[] = [
  personality(
    'attacking',
    "brutus, giving pawns and structure for play in the enemy's half and at the king",
    {
      material: { pawn: [0.5, 1] },
      isolatedPawns: { file: [0.5, 1] },
      doubledPawns: { file: [0.5, 1] },
      squareControl: { theirHalf: [8, 1] },
      kingSafety: { attacked: [1.5, 1] },
    },
  ),
  personality('solid', 'brutus, keeping its pawns, its own half and the shelter of its king', {
    material: { pawn: [1.25, 1] },
    squareControl: { ourHalf: [2, 1], theirHalf: [0.5, 1] },
    kingSafety: { nearShield: [2, 1], farShield: [2, 1], openFile: [1.5, 1] },
  }),
  personality('positional', 'brutus, playing for pawn structure, space, open files and the two bishops', {
    passedPawns: { byRank: [1.25, 1.25] },
    isolatedPawns: { file: [1.5, 2] },
    doubledPawns: { file: [2, 1.25] },
    bishopPair: { pair: [1.75, 1.25] },
    rookFiles: { open: [1.5, 1.5], halfOpen: [1.5, 1.25] },
    squareControl: { ourHalf: [1.5, 1], theirHalf: [1.5, 1] },
  }),
];
