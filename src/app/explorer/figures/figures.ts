import type { HeatMap } from '../run/heatMap.ts';
import { addersFigure } from './adders.ts';
import { arraysFigure } from './arrays.ts';
import { boardFigure } from './board.ts';
import { comparatorsFigure } from './comparators.ts';
import type { Figure } from './drawing.ts';
import type { FigureName } from './names.ts';
import { neuronsFigure } from './neurons.ts';
import type { Scene } from './scene.ts';
import { searchTreeFigure } from './searchTree.ts';
import { stateMachineFigure } from './stateMachine.ts';
import { wavesFigure } from './waves.ts';

export const FIGURES: Readonly<Record<FigureName, (scene: Scene, heatMap: HeatMap) => Figure>> = {
  board: (scene) => boardFigure(scene),
  heat: (scene, heatMap) => {
    const heat = heatMap.heat(scene.moment.position.board, scene.half, scene.term);
    return boardFigure(scene, { overlay: { heat } });
  },
  arrays: arraysFigure,
  comparators: comparatorsFigure,
  adders: addersFigure,
  network: neuronsFigure,
  fsm: stateMachineFigure,
  tree: searchTreeFigure,
  waves: wavesFigure,
};
