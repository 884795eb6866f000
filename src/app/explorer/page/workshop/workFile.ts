/** The student's work, to a file and back. */
import { counted } from '../../../../platform/wording/numbers.ts';
import { answerIn, MAX_WORK_BYTES, readWork, type SavedWork } from '../../workshop/savedWork.ts';
import { byId, download, notify, onClick } from '../dom.ts';
import type { Memory } from '../memory.ts';

async function workIn(file: File): Promise<SavedWork | string> {
  if (file.size > MAX_WORK_BYTES) return `it is larger than ${MAX_WORK_BYTES / 2 ** 20} MB`;
  try {
    return readWork(JSON.parse(await file.text()));
  } catch {
    return 'it is not JSON in UTF-8, as the workshop saves it';
  }
}

async function load(file: File, memory: Memory, loaded: () => void): Promise<void> {
  const work = await workIn(file);
  if (typeof work === 'string') return notify(`${file.name} was not loaded: ${work}.`);
  const replaced = Object.keys(work.answers).filter(
    (id) => (answerIn(memory.work, id) ?? work.answers[id]).code !== work.answers[id].code,
  );
  if (replaced.length > 0 && !confirm(`The file's answers will replace yours to: ${replaced.join(', ')}.`))
    return;
  memory.addWork(work);
  loaded();
  notify(`Loaded ${counted(Object.keys(work.answers).length, 'answer')}. None runs until you press Run.`);
}

export function mountWorkFile(memory: Memory, loaded: () => void): void {
  const chooser = byId<HTMLInputElement>('work-file');
  onClick('save-work', () =>
    download('cassius-workshop.json', [JSON.stringify(memory.work, null, 2)], 'application/json'),
  );
  onClick('load-work', () => chooser.click());
  chooser.addEventListener('change', () => {
    const file = chooser.files?.item(0);
    if (file) void load(file, memory, loaded).finally(() => (chooser.value = ''));
  });
}
