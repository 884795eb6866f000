/** A student's work, as the browser keeps it and as a file holds it. docs/learn/workshop.md gives the format. */
import { z } from 'zod';

const FORMAT = 'cassius-workshop';
const VERSION = 1;
export const MAX_WORK_BYTES = 4 * 2 ** 20;

const Answer = z.object({ code: z.string(), passedCode: z.string().nullable() });
const Work = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  /** Those that are passed. */
  lessons: z.array(z.string()),
  answers: z.record(z.string(), Answer),
});
export type Answer = z.infer<typeof Answer>;
export type SavedWork = z.infer<typeof Work>;

export const NO_WORK: SavedWork = { format: FORMAT, version: VERSION, lessons: [], answers: {} };

/** A string says what is wrong with it. */
export function readWork(data: unknown): SavedWork | string {
  const head = z.object({ format: z.literal(FORMAT), version: z.number() }).safeParse(data).data;
  if (head === undefined) return 'it is not a file that the workshop saved';
  if (head.version > VERSION)
    return `it is in version ${head.version} of the format, and needs a later Cassius`;
  const { data: work, error } = Work.safeParse(data);
  return work ?? `it is damaged at ${error.issues[0].path.join('.')}`;
}

/** The answers of `added` take the place of the others, and no pass is lost. */
export function joinedWork(work: SavedWork, added: Pick<SavedWork, 'lessons' | 'answers'>): SavedWork {
  const answers = Object.entries(added.answers).map(([id, { code, passedCode }]): [string, Answer] => [
    id,
    { code, passedCode: passedCode ?? answerIn(work, id)?.passedCode ?? null },
  ]);
  return {
    ...work,
    lessons: [...new Set([...work.lessons, ...added.lessons])],
    answers: { ...work.answers, ...Object.fromEntries(answers) },
  };
}

export function answerIn({ answers }: SavedWork, id: string): Answer | undefined {
  return Object.hasOwn(answers, id) ? answers[id] : undefined;
}
