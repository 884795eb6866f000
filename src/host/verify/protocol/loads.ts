/** The exercises of a writable control store. */
import { type Design, helloOf } from '../../../machine/design/design.ts';
import { CONTROL_STORE_WORDS } from '../../../machine/microcode/format.ts';
import type { Hello } from '../../../machine/protocol/codes.ts';
import { describeProgram, encodeLoad, encodeLoads, NO_PROGRAM } from '../../../machine/protocol/microcode.ts';
import { decodeHello } from '../../../machine/protocol/replies.ts';
import type { Step } from './dialogue.ts';
import { answered, bare, type ReplyOracle } from './script.ts';

const WORD = '0123456789abcdef';
const ID = 0xc0ffee01;

function load(payload: readonly number[], status: 'done' | 'invalid' = 'done'): Step {
  return answered({ ...bare('load', 1), payload }, status);
}

function holds(program: number): Step {
  return answered(bare('hello', 2), 'done', (reply) => {
    const said = decodeHello(reply).program ?? NO_PROGRAM;
    return said === program
      ? []
      : [`program is ${describeProgram(said)}, and should be ${describeProgram(program)}`];
  });
}

/** Starts every exercise, since the Verilog may have been emitted with another program, and a reset keeps the last. */
export function loading(design: Design): Step[] {
  const words = design.microcode?.program.words ?? [];
  return encodeLoads(words, helloOf(design).bufferBytes).map((payload) => load(payload));
}

export function loadScripts(_: ReplyOracle, { program }: Hello): Record<string, readonly Step[]> {
  if (program === undefined) return {};
  const last = CONTROL_STORE_WORDS - 1;
  return {
    'a load, which a reset keeps': [load(encodeLoad(last, ID, [WORD])), { ...holds(ID), reset: true }],
    'loads that are cut short': [
      load([], 'invalid'),
      load(encodeLoad(last, ID, []).slice(0, -1), 'invalid'),
      load(encodeLoad(last, ID, [WORD]).slice(0, -1), 'invalid'),
      holds(program),
    ],
    'a load past the end of the store': [
      load(encodeLoad(last, ID, [WORD, WORD]), 'invalid'),
      holds(NO_PROGRAM),
    ],
  };
}
