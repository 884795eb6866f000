/** The exercises' texts, from the one place where they are written. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../../platform/files.ts';
import type { Exercise, Sheet } from '../../../explorer/workshop/exercise.ts';

const textOf = (name: string): string =>
  readFileSync(join(packageRoot, 'examples/exercises', `${name}.ts`), 'utf8').replaceAll('\r\n', '\n');

/** A blank starts with its task, in a comment. */
export function sheetOf({ id }: Exercise): Sheet {
  const [comment, ...rest] = textOf(id).split(' */\n');
  const task = comment
    .replace('/**', '')
    .replace(/\s*\n( \*)?\s*/g, ' ')
    .trim();
  return { task, blank: rest.join(' */\n'), solution: textOf(`solutions/${id}`) };
}
