import { risksMaterial } from '../../signals/frame.ts';
import { defineCircuit } from '../circuit.ts';

/** A quiet node does not give a piece for a lesser one. The threat array knows what is defended. */
export const circuit = defineCircuit({
  asks: () => ['steering', 'targetIsDefended'],
  build({ m, offer, mayPrune, is, steering, targetIsDefended }) {
    const { playsSafe, losesMaterial } = m.name({
      playsSafe: is.atHorizon.and(mayPrune),
      losesMaterial: targetIsDefended.and(risksMaterial(offer)),
    });
    steering.refuseCapture(playsSafe.and(losesMaterial));
    steering.shunDefendedPawns(playsSafe);
    return {};
  },
});
