import { expect, it } from 'vitest';
import { simulate } from '../../../../src/compiler/testbench/simulate.ts';
import { formatFen } from '../../../../src/machine/chess/fen.ts';
import { controlArray } from '../../../../src/machine/hardware/evaluator/controlArray.ts';
import { somePositions } from '../../reference/support.ts';
import { inputsOf } from './inputs.ts';

it("the control array has both sides' attacks one edge after the board changes, whichever side it was serving", async () => {
  const circuit = await simulate(controlArray);
  somePositions(64, 100).forEach((position, index) => {
    const { board, kings, attacks } = inputsOf(position);
    circuit.poke({ board, kings });
    for (let edge = 0; edge <= index % 3; edge++) {
      circuit.step();
      expect(circuit.peek('attacks'), formatFen(position)).toEqual(attacks);
    }
  });
  await circuit.close();
});
