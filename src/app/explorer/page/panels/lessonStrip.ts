/** The lesson's text and question, and the checking of an answer. */
import { parseFen } from '../../../../machine/chess/fen.ts';
import { SQUARE_NAMES, squareNumber, type SquareName } from '../../../../machine/chess/squares.ts';
import { el, type Content } from '../../../../platform/wording/markup.ts';
import {
  answerText,
  isRight,
  partLacking,
  squaresNamedIn,
  type Answer,
  type Lesson,
} from '../../lessons/lesson.ts';
import { LESSONS } from '../../lessons/lessons.ts';
import { Run } from '../../run/run.ts';
import { byId, onChoice, onClick, onSubmit, show } from '../dom.ts';
import type { Explorer, PageState } from '../explorer.ts';
import type { Memory } from '../memory.ts';
import { END, homePlace } from '../place.ts';
import { options } from './widgets.ts';

function answerField({ asksFor }: Lesson, { circuit }: PageState): Content {
  const common = { id: 'answer', 'aria-labelledby': 'question' };
  if (asksFor === 'state')
    return el('select', common, options(circuit.machine.states.map(({ name }) => [name, name])));
  return el('input', {
    ...common,
    autocomplete: 'off',
    placeholder: asksFor === 'number' ? 'a number' : 'e4 …',
  });
}

export class LessonStrip {
  private asked = '';
  /** Why the page turned to another design, and for which design and lesson that holds. */
  private aside = { asked: '', text: '' };

  constructor(
    private readonly explorer: Explorer,
    private readonly memory: Memory,
  ) {
    onChoice('lesson', (id) => void this.open(id));
    onClick('next-lesson', () => this.next());
    onClick('fit-design', () => void this.open(this.lesson.id));
    onClick('restart-lesson', () => void this.open(this.lesson.id));
    onClick('reveal', () => void this.reveal());
    onSubmit('lessons-strip', () => void this.check());
    byId('lessons-strip').addEventListener('input', ({ target }) => target === this.field && explorer.go({}));
    explorer.onDraw((page) => page.place.mode === 'lessons' && this.draw(page));
  }

  get lesson(): Lesson {
    return LESSONS.find(({ id }) => id === this.explorer.place.lesson) ?? LESSONS[0];
  }

  /** The squares of the answer so far, or null if the lesson asks for none. */
  get marked(): number[] | null {
    if (this.explorer.place.mode !== 'lessons' || this.lesson.asksFor !== 'squares') return null;
    return squaresNamedIn(this.field?.value ?? '').map((name) => squareNumber(name as SquareName));
  }

  mark(square: number): void {
    const marked = this.marked ?? [];
    const toggled = marked.includes(square) ? marked.filter((each) => each !== square) : [...marked, square];
    if (this.field) this.field.value = toggled.map((each) => SQUARE_NAMES[each]).join(' ');
    this.explorer.go({});
  }

  /** On the first design that has what the lesson needs. */
  async open(id: string, isMilestone: boolean = true): Promise<void> {
    const lesson = LESSONS.find((each) => each.id === id) ?? LESSONS[0];
    const { library, place: before } = this.explorer;
    const lack = partLacking(lesson, (await library.machine(before.design)).circuit);
    const design = await this.designFor(lesson, before.design);
    const { moment, array } = lesson.opening(await this.runOf(lesson, design));
    const { place } = this.explorer;
    if (place.design !== before.design || place.mode !== before.mode || place.lesson !== before.lesson)
      return;
    this.aside = {
      asked: `${design} ${lesson.id}`,
      text: lack ? `(${before.design} has no ${lack}, so this is ${design}.)` : '',
    };
    const { fen, depth, view, square = null } = lesson;
    const scene = { fen, depth, view, square, cycle: moment.isOver ? END : moment.cycle };
    const shown = array && array !== moment.generator.focus ? array.id : null;
    const { exercise } = place;
    this.explorer.go(
      { ...homePlace(design), mode: 'lessons', lesson: lesson.id, exercise, ...scene, array: shown },
      isMilestone,
    );
  }

  /** After a choice of design, which stands even if the lesson cannot be done on it. */
  async reopen(): Promise<void> {
    const { place, library } = this.explorer;
    const { circuit } = await library.machine(place.design);
    if (this.explorer.place === place && partLacking(this.lesson, circuit) === null)
      await this.open(place.lesson, false);
  }

  private next(): void {
    const next = LESSONS.at(LESSONS.indexOf(this.lesson) + 1);
    if (next) return void this.open(next.id);
    const { lessons } = this.memory.work;
    const left = LESSONS.filter(({ id }) => !lessons.includes(id)).map(({ title }) => title);
    const score = `You have passed ${LESSONS.length - left.length} of the ${LESSONS.length} lessons.`;
    show('course-score', left.length === 0 ? score : `${score} Still open: ${left.join('; ')}.`);
    byId<HTMLDialogElement>('course-end').showModal();
  }

  private get field(): HTMLInputElement | null {
    return document.querySelector('#answer');
  }

  private async designFor(lesson: Lesson, chosen: string): Promise<string> {
    const { library } = this.explorer;
    for (const design of [chosen, ...library.designs])
      if (partLacking(lesson, (await library.machine(design)).circuit) === null) return design;
    throw new Error(`No design of this page suits the lesson ${lesson.id}.`);
  }

  /** The lesson's own run, whatever the student has done to the page since. */
  private async runOf({ fen, depth }: Lesson, design: string): Promise<Run> {
    const { circuit } = await this.explorer.library.machine(design);
    return Run.finished(circuit, { position: parseFen(fen), depth, killers: true });
  }

  /** Null if the design does not suit the lesson, or the student has moved on in the meantime. */
  private async answer(): Promise<Answer | null> {
    const { lesson, asked } = this;
    const { library, place } = this.explorer;
    if (partLacking(lesson, (await library.machine(place.design)).circuit) !== null) return null;
    const answer = await lesson.answer(await this.runOf(lesson, place.design));
    return asked === this.asked ? answer : null;
  }

  private async check(): Promise<void> {
    const { lesson } = this;
    const given = this.field?.value ?? '';
    const answer = await this.answer();
    if (answer === null) return;
    const hasPassed = isRight(given, answer);
    if (hasPassed) this.memory.addWork({ lessons: [lesson.id] });
    this.tell(
      hasPassed ? 'right' : 'wrong',
      hasPassed ? '✓ Right. ' : '✗ Not yet. ',
      hasPassed ? lesson.moral : lesson.hint,
    );
    byId('reveal').hidden = hasPassed;
    this.explorer.go({});
  }

  private async reveal(): Promise<void> {
    const answer = await this.answer();
    if (answer !== null) this.tell('told', `The circuit says ${answerText(answer)}. `, this.lesson.moral);
  }

  tell(kind: string, verdict: string, words: string): void {
    show('feedback', [el('strong', { class: kind }, verdict), words]);
  }

  private draw(page: PageState): void {
    const { lesson, aside } = this;
    const { lessons } = this.memory.work;
    const titles = LESSONS.map(
      ({ id, title }, index) => [id, `${index + 1}. ${title}${lessons.includes(id) ? ' ✓' : ''}`] as const,
    );
    show('lesson', options(titles));
    byId<HTMLSelectElement>('lesson').value = lesson.id;
    show('next-lesson', lesson === LESSONS.at(-1) ? 'Finish ›' : 'Next lesson ›');
    const asked = `${page.place.design} ${lesson.id}`;
    show('lesson-text', [
      lesson.text,
      ' ',
      lesson.notes?.[page.circuit.generator] ?? '',
      ' ',
      aside.asked === asked && aside.text,
    ]);
    const lack = partLacking(lesson, page.circuit);
    show(
      'question',
      lack ? `${page.circuit.name} has no ${lack}, so this lesson cannot be done on it.` : lesson.question,
    );
    [byId('answer-bar').hidden, byId('fit-design').hidden] = [lack !== null, lack === null];
    if (asked === this.asked) return;
    this.asked = asked;
    show('answer-field', el('span', { 'data-asked': asked }, answerField(lesson, page)));
    show('feedback', null);
    byId('reveal').hidden = true;
  }
}
