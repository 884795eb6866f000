/** The workshop: an exercise, the student's code, and the verdict on it. No code runs until Run is pressed. */
import { DEFAULT_PRESET } from '../../../../machine/design/presets.ts';
import { el, type Content } from '../../../../platform/wording/markup.ts';
import { exerciseCalled, EXERCISES } from '../../workshop/course/course.ts';
import type { Exercise, Sheet } from '../../workshop/exercise.ts';
import { answerIn } from '../../workshop/savedWork.ts';
import { byId, notify, onChoice, onClick, show } from '../dom.ts';
import type { Explorer } from '../explorer.ts';
import type { Memory } from '../memory.ts';
import { markedSource } from '../panels/markedSource.ts';
import { options } from '../panels/widgets.ts';
import { homePlace } from '../place.ts';
import { Editor } from './editor.ts';
import { type Examined, Examiner } from './examiner.ts';
import { gradeView } from './gradeView.ts';
import { mountWorkFile } from './workFile.ts';

/** Backticks set code apart. */
const prose = (text: string): Content =>
  text.split('`').map((part, index) => (index % 2 === 1 ? el('code', {}, part) : part));

export class WorkshopPanel {
  private readonly sheets = JSON.parse(byId('sheets').textContent) as Readonly<Record<string, Sheet>>;
  /** Made when the workshop is first opened, so that the page starts without them. */
  private tools: { readonly editor: Editor; readonly examiner: Examiner } | null = null;
  /** Which text the editor holds: an exercise, and whether the code is a link's. */
  private opened = '';
  private examined: (Examined & { readonly code: string }) | null = null;
  private isBusy = false;
  private installed = 0;

  constructor(
    private readonly explorer: Explorer,
    private readonly memory: Memory,
  ) {
    onChoice('exercise', (exercise) => explorer.go({ exercise }, true));
    onClick('next-exercise', () =>
      explorer.go({ exercise: EXERCISES[EXERCISES.indexOf(this.exercise) + 1].id }, true),
    );
    onClick('run-answer', () => void this.run());
    onClick('install', () => void this.install());
    onClick('reset-answer', () => this.tools?.editor.replace(this.sheet.blank));
    onClick('show-hint', () =>
      show('help-given', el('p', {}, el('strong', {}, 'Hint: '), prose(this.exercise.hint))),
    );
    onClick('show-solution', () => show('help-given', this.solution(true)));
    onClick('share-answer', () => this.share());
    onClick('drop-link', () => explorer.go({ code: null }, true));
    onClick('keep-link', () => {
      this.keep(this.tools?.editor.code ?? '', false);
      explorer.go({ code: null }, true);
    });
    mountWorkFile(memory, () => this.refresh());
    explorer.onGo(() => this.refresh());
  }

  private get exercise(): Exercise {
    return exerciseCalled(this.explorer.place.exercise);
  }

  private get sheet(): Sheet {
    return this.sheets[this.exercise.id];
  }

  /** Brings the page in line with the place, and with the work, which a file or another tab may have changed. */
  refresh(): void {
    const { mode, code } = this.explorer.place;
    if (mode !== 'workshop') return;
    const {
      exercise,
      sheet,
      memory: { work },
    } = this;
    const { editor } = (this.tools ??= {
      editor: new Editor(byId('editor'), { edit: (edited) => this.edit(edited), run: () => void this.run() }),
      examiner: new Examiner(),
    });
    const titles = EXERCISES.map(
      ({ id, title }, index) =>
        [id, `${index + 1}. ${title}${answerIn(work, id)?.passedCode ? ' ✓' : ''}`] as const,
    );
    show('exercise', options(titles));
    byId<HTMLSelectElement>('exercise').value = exercise.id;
    byId<HTMLButtonElement>('next-exercise').disabled = exercise === EXERCISES.at(-1);
    byId('from-link').hidden = code === null;

    const [opened, wanted] = [
      `${exercise.id} ${code === null}`,
      code ?? answerIn(work, exercise.id)?.code ?? sheet.blank,
    ];
    if (opened === this.opened && editor.code === wanted.replace(/\r\n?/g, '\n')) return;
    [this.opened, this.examined] = [opened, null];
    editor.open(wanted);
    show('task', [el('h2', {}, exercise.title), el('p', {}, prose(sheet.task))]);
    show('help-given', null);
    show(
      'grade',
      el('p', { class: 'hint' }, 'Press Run, or Ctrl+Enter, to compile your circuit and simulate it.'),
    );
  }

  private edit(code: string): void {
    if (this.explorer.place.code === null) this.keep(code, false);
    else this.explorer.go({ code: code || ' ' });
  }

  private keep(code: string, hasPassed: boolean, { id }: Exercise = this.exercise): void {
    const latest = hasPassed ? (answerIn(this.memory.work, id)?.code ?? code) : code;
    this.memory.addWork({ answers: { [id]: { code: latest, passedCode: hasPassed ? code : null } } });
  }

  private solution(isOpen: boolean): Content {
    return el(
      'details',
      { open: isOpen, id: 'solution' },
      el('summary', {}, 'A solution'),
      el('pre', {}, markedSource(this.sheet.solution)),
    );
  }

  private share(): void {
    const link = `${location.href.split('#')[0]}#${new URLSearchParams({ exercise: this.exercise.id, code: this.tools?.editor.code ?? '' }).toString()}`;
    show(
      'help-given',
      el(
        'label',
        {},
        'A link to this code: ',
        el('input', { id: 'answer-link', readonly: true, value: link }),
      ),
    );
    byId<HTMLInputElement>('answer-link').select();
  }

  private async whileBusy(message: string, work: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = byId<HTMLButtonElement>('run-answer').disabled = true;
    show('grade', el('p', {}, message));
    await work().finally(() => (this.isBusy = byId<HTMLButtonElement>('run-answer').disabled = false));
  }

  private run(): Promise<void> {
    return this.whileBusy('Running…', async () => {
      const { tools, exercise, sheet, opened } = this;
      if (tools === null) return;
      const [{ code }, isOwn] = [tools.editor, this.explorer.place.code === null];
      const examined = await tools.examiner.examine(exercise, sheet, code);
      const { grade } = examined;
      if ('pass' in grade && isOwn) this.keep(code, true, exercise);
      this.refresh();
      if (opened !== this.opened) return;
      this.examined = { ...examined, code };
      tools.editor.mark('mistakes' in grade ? grade.mistakes : []);
      show('grade', gradeView(grade, exercise.stock !== undefined));
      if ('pass' in grade) show('help-given', this.solution(false));
      byId('grade').scrollIntoView({ block: 'nearest' });
    });
  }

  private install(): Promise<void> {
    const { examined, exercise, explorer, tools } = this;
    return this.whileBusy('Building a searcher with 64 of your squares…', async () => {
      if (!examined?.netlist || !exercise.stock || !tools) return;
      const design = `my ${exercise.id} square${++this.installed > 1 ? ` ${this.installed}` : ''}`;
      const built = await tools.examiner
        .install(examined.netlist, exercise.stock.name, examined.code)
        .catch(String);
      if (this.examined === examined) show('grade', gradeView(examined.grade, true));
      if (typeof built === 'string') return notify(`It cannot go into the array: ${built}`);
      const stock = (await explorer.library.machine(DEFAULT_PRESET)).circuit.squares;
      const squares = Object.entries(built.squares).map(
        ([array, module]) => [array, module.typescript.text ? module : stock[array]] as const,
      );
      explorer.library.add(
        design,
        { ...built, name: design, squares: Object.fromEntries(squares) },
        DEFAULT_PRESET,
      );
      if (explorer.place.mode !== 'workshop') return;
      const shown = { view: 'square', pane: 'typescript', array: `${exercise.id}s` } as const;
      explorer.go(
        { ...homePlace(design), exercise: exercise.id, lesson: explorer.place.lesson, ...shown },
        true,
      );
    });
  }
}
