/** The `microcode` section of a `cheops` design: all that can change without a new synthesis. */
import { z } from 'zod';
import { recordOf } from '../../compiler/hdl/index.ts';
import { LABEL } from '../parts/microcode/assembler.ts';
import { CONTROL_STORE_WORDS, ENTRIES, type Microprogram } from '../parts/microcode/format.ts';
import type { PieceValues } from '../parts/microcode/programs/stock.ts';
import { COUNTED_KINDS } from '../parts/signals.ts';
import { strictObject, wholeNumber } from './validation.ts';

export interface MicrocodeParameters {
  readonly values: PieceValues;
  /** In place of the stock program. */
  readonly program?: Microprogram;
}

/** Fifteen men of this value stay within the range of a static score. */
const MAX_PIECE_VALUE = 2000;

const wordError = { error: 'must be 16 hexadecimal digits in lower case' };
const wordsError = { error: `must be a list of ${ENTRIES.length} to ${CONTROL_STORE_WORDS} words` };

export const microcodeSchema: z.ZodType<MicrocodeParameters> = strictObject({
  values: strictObject(recordOf(COUNTED_KINDS, () => wholeNumber(0, MAX_PIECE_VALUE))).describe(
    'What each piece is worth to the search, in centipawns.',
  ),
  program: strictObject({
    words: z
      .array(z.string(wordError).regex(/^[0-9a-f]{16}$/, wordError), wordsError)
      .min(ENTRIES.length, wordsError)
      .max(CONTROL_STORE_WORDS, wordsError),
    labels: z.record(z.string().regex(LABEL), wholeNumber(0, CONTROL_STORE_WORDS - 1), {
      error: 'must give an address for each camelCase label',
    }),
  })
    .optional()
    .describe('A microprogram of your own, as the assembler gives it.'),
});
