import { material } from '../../evaluation/terms/material.ts';
import { pieceSquare } from '../../evaluation/terms/pieceSquare.ts';
import type { Belle1976Parameters, CheopsParameters } from '../schema.ts';
import { termsOn, type Preset } from './preset.ts';

const belle1976: Preset<Belle1976Parameters> = {
  name: 'belle-1976',
  description: "Belle's sequential move generator: it lists moves and runs perft, and the host searches",
  parameters: {
    version: 1,
    architecture: 'belle-1976',
    name: 'belle-1976',
    search: { stackPlies: 16, counterBits: 40 },
    evaluator: { terms: termsOn([material, pieceSquare]) },
    link: { bufferBytes: 512 },
  },
};

const cheops: Preset<CheopsParameters> = {
  name: 'cheops',
  description: 'A microprogrammed processor with the CHARM array: queries, and alpha-beta on material alone',
  parameters: {
    version: 1,
    architecture: 'cheops',
    name: 'cheops',
    search: { stackPlies: 64, counterBits: 40 },
    microcode: { values: { pawn: 100, knight: 300, bishop: 325, rook: 500, queen: 900 } },
    link: { bufferBytes: 512 },
  },
};

export const FORERUNNERS: readonly Preset[] = [belle1976, cheops];
