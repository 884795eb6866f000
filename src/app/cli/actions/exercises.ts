import { basename } from 'node:path';
import { readJsonFile, readText } from '../../../host/device/jsonFile.ts';
import { START_POSITION } from '../../../machine/chess/fen.ts';
import { diagram } from '../../../machine/chess/diagram.ts';
import { EMPTY } from '../../../machine/chess/pieces.ts';
import { SQUARE_NAMES, SQUARES } from '../../../machine/chess/squares.ts';
import { InputError } from '../../../platform/errors.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import { printable } from '../../../platform/wording/printable.ts';
import { EXERCISES } from '../../explorer/workshop/course/course.ts';
import type { Picture } from '../../explorer/workshop/exercise.ts';
import { grade, type Grade } from '../../explorer/workshop/grade.ts';
import { answerIn, NO_WORK, readWork, type SavedWork } from '../../explorer/workshop/savedWork.ts';
import type { GlobalOptions, Outcome } from '../command.ts';
import { printJson } from '../output/json.ts';
import type { Terminal } from '../output/terminal.ts';
import { AnswerBuilder } from './exercises/answerBuilder.ts';
import { sheetOf } from './exercises/sheets.ts';

export interface ExercisesOptions extends GlobalOptions {
  readonly files: readonly string[];
}

interface Graded {
  readonly exercise: string;
  readonly grade: Grade;
}

async function workIn(file: string): Promise<SavedWork> {
  if (/\.ts$/i.test(file)) {
    const words = basename(file)
      .toLowerCase()
      .split(/[^a-z]+/);
    const named = EXERCISES.filter(({ id }) => words.includes(id));
    if (named.length !== 1)
      throw new InputError(
        `${file}: its name must hold that of one exercise: ${EXERCISES.map(({ id }) => id).join(', ')}.`,
      );
    return {
      ...NO_WORK,
      answers: { [named[0].id]: { code: await readText(file, 'answer'), passedCode: null } },
    };
  }
  const work = readWork(await readJsonFile(file, 'hand-in'));
  if (typeof work === 'string') throw new InputError(`${file}: ${work}.`);
  return work;
}

/** The file's own word for a pass is not taken. A student who passed and then went on editing keeps the pass. */
async function gradeAll(work: SavedWork): Promise<Graded[]> {
  const [builder, graded] = [new AnswerBuilder(), [] as Graded[]];
  try {
    for (const exercise of EXERCISES) {
      const answer = answerIn(work, exercise.id);
      if (answer === undefined) continue;
      const grades: Grade[] = [];
      for (const code of new Set([answer.code, answer.passedCode ?? answer.code]))
        grades.push(await grade(exercise, sheetOf(exercise), await builder.build(exercise, code)));
      graded.push({ exercise: exercise.id, grade: grades.find((each) => 'pass' in each) ?? grades[0] });
    }
    return graded;
  } finally {
    await builder.close();
  }
}

function boardLines(picture: Picture | null): string[] {
  const men = new Map(picture?.men.filter(([, piece]) => piece !== EMPTY));
  if (men.size === 0) return [];
  const lines = diagram({
    ...START_POSITION,
    board: SQUARES.map((square) => men.get(square) ?? EMPTY),
  }).split('\n');
  const place = picture?.framed === undefined ? '' : `   the square is ${SQUARE_NAMES[picture.framed]}`;
  return lines.map((line) => line.replace(/ +\w+ to move$/, place));
}

function describe(result: Grade): string[] {
  if ('mistakes' in result)
    return result.mistakes.map(({ line, message }) => `${line ? `line ${line}: ` : ''}${message}`);
  if ('pass' in result) {
    const [own, stock] = [result.pass.size, result.pass.stock].map(
      ({ gates, depth }) => `${counted(gates, 'gate')}, ${depth} deep`,
    );
    return [`${own} (the stock module has ${stock})`];
  }
  const { picture, given, differences } = result.failure;
  return [
    ...given.map((inputs, cycle) => `${given.length > 1 ? `cycle ${cycle}:` : 'with'} ${inputs}`),
    ...differences.map(({ port, expected, actual }) => `${port} is ${actual}, but should be ${expected}`),
    ...boardLines(picture),
  ];
}

const passesIn = (graded: readonly Graded[]): number => graded.filter((each) => 'pass' in each.grade).length;

function print(file: string, graded: readonly Graded[], terminal: Terminal): void {
  terminal.print(
    terminal.paint(
      'bold',
      `${printable(file)}: ${passesIn(graded)} right of ${counted(graded.length, 'answer')}`,
    ),
  );
  for (const { exercise, grade: result } of graded) {
    const verdict = 'pass' in result ? terminal.paint('green', 'right') : terminal.paint('red', 'WRONG');
    const [first, ...rest] = describe(result).map(printable);
    terminal.print(
      `  ${verdict}  ${exercise.padEnd(11)} ${first}`,
      ...rest.map((line) => `${' '.repeat(21)}${line}`),
    );
  }
}

function jsonOf({ exercise, grade: result }: Graded): object {
  const size = 'pass' in result ? result.pass.size : { gates: null, flipFlops: null, depth: null };
  return { exercise, passed: 'pass' in result, ...size, messages: 'pass' in result ? [] : describe(result) };
}

export async function run({ files, json }: ExercisesOptions, terminal: Terminal): Promise<Outcome> {
  if (files.length === 0) throw new InputError('Name the files to grade.');
  terminal.warn('Grading runs the code in these files, with all your rights.');
  const reports: object[] = [];
  let hasFailed = false;
  for (const file of files) {
    // One student's bad file must not hold up the class.
    const work = await workIn(file).catch((error: unknown) => {
      if (!(error instanceof InputError) || files.length === 1) throw error;
      terminal.warn(error.message);
      return error.message;
    });
    const graded = typeof work === 'string' ? [] : await gradeAll(work);
    hasFailed ||= typeof work === 'string' || passesIn(graded) < graded.length;
    reports.push({
      file,
      error: typeof work === 'string' ? work : null,
      passed: passesIn(graded),
      answers: graded.map(jsonOf),
    });
    if (!json && typeof work !== 'string') print(file, graded, terminal);
  }
  if (json) await printJson(terminal, { exercises: EXERCISES.map(({ id }) => id), files: reports });
  return hasFailed ? 'failed' : 'passed';
}
