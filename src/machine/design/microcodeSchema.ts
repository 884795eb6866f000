/** The `microcode` section of a `cheops` design: all that can change without a new synthesis. */
import { z } from 'zod';
import { recordOf } from '../../compiler/hdl/index.ts';
import type { Routine } from '../microcode/assembler.ts';
import { ENTRIES, type Entry } from '../microcode/format.ts';
import type { PieceValues } from '../microcode/programs/stock.ts';
import { COUNTED_KINDS } from '../signals/chess.ts';
import { strictObject, wholeNumber } from './validation.ts';

export interface MicrocodeParameters {
  readonly values: PieceValues;
  /** Each takes the place of the stock routine for its kind of request. */
  readonly routines?: Readonly<Partial<Record<Entry, Routine>>>;
}

/** Fifteen men of this value stay within the range of a static score. */
const MAX_PIECE_VALUE = 2000;

/** Only the outline. The assembler checks the fields, and says more of a mistake than a schema could. */
const routineSchema = z.record(
  z.string(),
  z.array(
    z.record(z.string(), z.unknown(), { error: 'must be a microinstruction, such as { "halt": "done" }' }),
    {
      error: 'must be a list of microinstructions',
    },
  ),
  { error: 'must be an object that gives a list of microinstructions for each label' },
);

export const microcodeSchema: z.ZodType<MicrocodeParameters> = strictObject({
  values: strictObject(recordOf(COUNTED_KINDS, () => wholeNumber(0, MAX_PIECE_VALUE))).describe(
    'What each piece is worth to the search, in centipawns.',
  ),
  routines: strictObject(recordOf(ENTRIES, () => routineSchema.optional()))
    .optional()
    .describe('Routines of your own, each in place of the stock one for that kind of request.'),
});
