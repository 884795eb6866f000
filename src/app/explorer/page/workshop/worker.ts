/** The workshop's worker. One copy runs a student's code and is then thrown away; another judges what that built. */
import type { Netlist } from '../../../../compiler/hdl/netlist.ts';
import type { Circuit } from '../../circuit/circuit.ts';
import { buildAnswer, type Built } from '../../workshop/buildAnswer.ts';
import { exerciseCalled } from '../../workshop/course/course.ts';
import type { Sheet } from '../../workshop/exercise.ts';
import { grade, type Grade } from '../../workshop/grade.ts';
import { circuitWith } from '../../workshop/ownSquare.ts';

export interface Tasks {
  build(id: string, code: string): Built;
  grade(id: string, sheet: Sheet, built: Built): Promise<Grade>;
  install(square: Netlist, stockName: string, code: string): Circuit;
}

export type Order = {
  [Name in keyof Tasks]: { readonly task: Name; readonly args: Parameters<Tasks[Name]> };
}[keyof Tasks];

function carryOut({ task, args }: Order): unknown {
  if (task === 'build') return buildAnswer(exerciseCalled(args[0]), args[1]);
  return task === 'grade' ? grade(exerciseCalled(args[0]), args[1], args[2]) : circuitWith(...args);
}

addEventListener('message', ({ data }: MessageEvent<Order>) => {
  Promise.resolve(carryOut(data)).then((result) => postMessage(result), reportError);
});
postMessage('ready');
