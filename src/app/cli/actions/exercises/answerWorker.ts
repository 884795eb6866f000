/** Builds answers on a thread that can be stopped. It says when it is ready, so that its start is not timed. */
import { parentPort } from 'node:worker_threads';
import { buildAnswer } from '../../../explorer/workshop/buildAnswer.ts';
import { exerciseCalled } from '../../../explorer/workshop/course/course.ts';

parentPort?.on('message', ({ id, code }: Readonly<Record<'id' | 'code', string>>) =>
  parentPort?.postMessage(buildAnswer(exerciseCalled(id), code)),
);
parentPort?.postMessage('ready');
