import { expect, it } from 'vitest';
import { simulate } from '../../../../src/compiler/testbench/simulate.ts';
import { formatFen } from '../../../../src/machine/chess/fen.ts';
import { resolveDesign } from '../../../../src/machine/design/design.ts';
import { canForecast, evaluator } from '../../../../src/machine/hardware/evaluator/evaluator.ts';
import { ReferenceEngine } from '../../../../src/machine/reference/engine.ts';
import { somePositions } from '../../reference/support.ts';
import { inputsOf } from './inputs.ts';

it('a forecast clears a bar if the heavier sum and the mean do, and never one above the score', async () => {
  const design = resolveDesign({ evaluator: { incremental: false } });
  const { tempo } = design.parameters.evaluator;
  const engine = new ReferenceEngine(design);
  const circuit = await simulate(evaluator(design, true));
  for (const position of somePositions(9, 150)) {
    const { score, phase, terms } = engine.run({ kind: 'evaluate', position });
    const [middlegame, endgame] = ['middlegame', 'endgame'].map(
      (half) =>
        tempo + (position.turn === 'white' ? 1 : -1) * terms.reduce((sum, term) => sum + term[half], 0),
    );
    const sure = Math.min(phase >= 16 ? middlegame : endgame, Math.floor((middlegame + endgame) / 2));
    const forecasts = [-32767, sure, score + 1, 39767].map((bar) => {
      circuit.poke({ ...inputsOf(position), bar });
      circuit.step();
      return circuit.peek('forecast');
    });
    expect(forecasts, formatFen(position)).toEqual(
      [true, true, false, false].map((clearsBar) => ({ clearsBar, score })),
    );
  }
});

it.each([
  [true, {}],
  [false, { evaluator: { pipeline: 3 } }],
  [false, { extends: 'neural' }],
  [false, { evaluator: { terms: { material: { queen: { middlegame: 2000, endgame: 2000 } } } } }],
])('it is %s that %j can forecast', (can, description) => {
  expect(canForecast(resolveDesign(description))).toBe(can);
});
